// Measures how fast the agents run on the visitor's own device.

import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import type { Pool } from "../../engine/pool";
import { withWorkers } from "../../engine/tasks";
import type { Job } from "../../engine/types";
import { t, words } from "../../engine/words";
import { boardInWords, whole } from "../../ui/format";
import { actionButton } from "../../ui/forms/buttons";
import { fold } from "../../ui/forms/fields";
import { tableHead } from "../../ui/table";
import { PageElement } from "../common/view";

const WARM_UP_MS = 300;
const MEASURE_MS = 800;
const LEAST_PIECES = 10;
/** Slices that are asked for at once, so that the worker does not idle while its answer travels. */
const SLICES_AHEAD = 6;

interface Speed {
  job: Job;
  rate: number;
}

async function decisionsPerSecond(pool: Pool, job: Job): Promise<number> {
  const task = pool.open("JobTask", job);
  const playFor = async (milliseconds: number, leastPieces: number) => {
    const start = performance.now();
    for (;;) {
      const answers = await Promise.all(Array.from({ length: SLICES_AHEAD }, () => task.call("advance")));
      const pieces = answers.at(-1)?.pieces ?? 0;
      const time = performance.now();
      if (time - start >= milliseconds && pieces >= leastPieces) return { pieces, time };
    }
  };
  // The browser optimises hot code while it runs.
  const before = await playFor(WARM_UP_MS, 1);
  const after = await playFor(MEASURE_MS, before.pieces + LEAST_PIECES);
  task.close();
  return (1000 * (after.pieces - before.pieces)) / (after.time - before.time);
}

export class DeviceSpeed extends PageElement {
  #speeds: Speed[] = [];
  #signature: number | undefined;
  #isRunning = false;

  async #run(pool: Pool): Promise<void> {
    this.#speeds = [];
    this.#signature = undefined;
    this.#isRunning = true;
    this.redraw();
    try {
      for (const job of engine.workloads()) {
        this.#speeds.push({ job, rate: await decisionsPerSecond(pool, job) });
        this.redraw();
      }
      this.#signature = await pool.call("signature");
    } finally {
      this.#isRunning = false;
      this.redraw();
    }
  }

  #table(): unknown {
    const [first] = this.#speeds;
    if (!first) return nothing;
    const row = ({ job: { agent }, rate }: Speed) =>
      html`<tr><th scope="row" title=${agent}>${words(engine.describe(agent).title)}</th><td>${whole(rate)}</td></tr>`;
    return html`<table class="results speeds">
      ${tableHead([t("Agent, on {board}", { board: boardInWords(first.job.rules) }), t("Decisions a second")])}
      <tbody>${this.#speeds.map(row)}</tbody>
    </table>`;
  }

  override render(): unknown {
    const run = () => withWorkers((pool) => this.#run(pool), 1);
    const signature = html`<p class="hint signature">
      ${t("Signature {signature}: this is a checksum of the games. Every device should get the same number.", { signature: `${this.#signature}` })}
    </p>`;
    const content = html`<p>
        ${t("In one decision, the AI tries every placement of a piece and plays the best one. This test uses one CPU core for about ten seconds.")}
      </p>
      <div class="row">${actionButton(t("Measure this device"), run, { isDisabled: this.#isRunning })}</div>
      ${this.#table()} ${this.#signature === undefined ? nothing : signature}`;
    return fold(t("How fast is this device?"), content);
  }
}
