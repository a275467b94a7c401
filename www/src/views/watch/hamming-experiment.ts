// Repeats the experiment of the Hamming network's paper, and plots it beside the paper's figures.

import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import { playGames, withWorkers } from "../../engine/tasks";
import type { Job, Summary } from "../../engine/types";
import { fixed, whole } from "../../ui/format";
import { actionButton } from "../../ui/forms/buttons";
import { plot } from "../../ui/plot";
import { PageElement } from "../common/view";

const BOARDS = 1000;
const BOARDS_PER_POINT = 50;
const MEASURES = [
  { title: "Holes", paper: 7.55, ours: (summary: Summary) => [summary.mean_holes, summary.holes_ci95] as const },
  {
    title: "Rows with holes",
    paper: 5.95,
    ours: (summary: Summary) => [summary.mean_rows_with_holes, summary.rows_with_holes_ci95] as const,
  },
];

export class HammingExperiment extends PageElement {
  /** The figures after more and more boards. */
  #summaries: Summary[] = [];
  #isRunning = false;

  async #run(): Promise<void> {
    this.#isRunning = true;
    this.redraw();
    try {
      const { rules } = engine.understand({ clearing: "off" });
      const job: Job = { rules, agent: "hamming", seed: "1", first: 0, games: BOARDS, cap: null };
      const outcomes = await withWorkers((pool) => playGames(pool, job));
      this.#summaries = [];
      for (let boards = BOARDS_PER_POINT; boards <= BOARDS; boards += BOARDS_PER_POINT) {
        this.#summaries.push(engine.summarize(job, outcomes.slice(0, boards)));
      }
    } finally {
      this.#isRunning = false;
      this.redraw();
    }
  }

  #result({ title, paper, ours }: (typeof MEASURES)[number], last: Summary): unknown {
    const points = this.#summaries.map((summary): [number, number] => [summary.games, ours(summary)[0]]);
    const intervals = this.#summaries.map((summary) => ours(summary)[1]);
    const lines = [
      { label: "Stacklab", points, intervals },
      { label: "The paper", points: points.map(([x]): [number, number] => [x, paper]) },
    ];
    const [mean, [low, high]] = ours(last);
    return html`<div>
      ${plot({ title: `${title} in a full board`, xLabel: "boards stacked", lines })}
      <p class="finding">
        ${fixed(mean)} over ${whole(last.games)} boards of 20 rows (95% interval ${fixed(low)} to ${fixed(high)});
        the paper has ${paper}.
      </p>
    </div>`;
  }

  override render(): unknown {
    const last = this.#summaries.at(-1);
    return html`<section class="card stack">
      <h2>Repeat the Hamming network's paper</h2>
      <p>
        Liu Changping, Liu Hai, Xia Meng and Yin Guangcai stacked 20 boards to the top without clearing, and counted
        the holes.
      </p>
      <div class="row">
        ${actionButton(`Stack ${whole(BOARDS)} boards`, () => this.#run(), { isDisabled: this.#isRunning })}
      </div>
      ${last ? html`<div class="cards">${MEASURES.map((measure) => this.#result(measure, last))}</div>` : nothing}
    </section>`;
  }
}
