// All that code can use, on one screen.

import catalog from "virtual:catalog";
import { html } from "lit";
import { engine } from "../../engine/local";
import { declared, t } from "../../engine/words";
import { fold } from "../../ui/forms/fields";

type Entry = [name: string, meaning: string];

function sections(): [title: unknown, entries: Entry[]][] {
  return [
    [
      t("Define one of these functions (at most 20,000 bytes of code)"),
      [
        [
          "score(move, game)",
          t(
            "Returns the move's value: a number, or named terms that are added up. The first move with the highest value is played.",
          ),
        ],
        [
          "choose(moves, game)",
          t("Returns one of the moves. If you set move.score, the page shows it as that move's value."),
        ],
      ],
    ],
    [
      html`<code>move</code>`,
      [
        ["features", t("Numbers that describe the move. Their names are listed below.")],
        ["board", t('The board after the move, as rows like "##..#.....". The top row of the stack comes first.')],
        ["cells", t("The piece's four cells as [x, y], counted from the bottom left.")],
        ["spin", t('"none", "mini" or "full". Under the TETR.IO rules, any piece can be "mini".')],
        ["piece, hold", ""],
      ],
    ],
    [
      html`<code>game</code>`,
      [
        ["moves(board, piece)", t('Returns the moves of a piece, such as "T", on any board.')],
        [
          "random()",
          t("Returns a random number from 0 up to 1. The same seed gives the same numbers, also from Math.random()."),
        ],
        ["board, rows, mode, piece, preview, held, combo, backToBack, pending", ""],
      ],
    ],
    [
      t("Optional"),
      [
        ["const weights = {…}", t("Each of these numbers gets a slider, and can be tuned.")],
        [
          "async tune(lab)",
          t(
            "Your own tuning method, which returns weights. await lab.fitness(sets, seeds) gives the mean result of each set of weights.",
          ),
        ],
        ["console.log(…)", t("The first 200 lines are shown under the editor.")],
      ],
    ],
  ];
}

function featureList(features: [name: string, help: string][]): unknown {
  return features.map(([name, help]) => html`<code title=${declared(help)}>${name}</code> `);
}

let modern: [string, string][] | undefined;

function modernFeatures(): [string, string][] {
  const weightsIn = (mode: string) => engine.understand({ mode, agent: "greedy" }).agent.modern_weights;
  modern ??= Object.entries({ ...weightsIn("modern"), ...weightsIn("cheese") }).map(([name, [, help]]) => [name, help]);
  return modern;
}

export function reference(): unknown {
  const entry = ([name, meaning]: Entry) => html`<li><code>${name}</code> ${meaning}</li>`;
  const section = ([title, entries]: [unknown, Entry[]]) => html`<h2>${title}</h2><ul>${entries.map(entry)}</ul>`;
  const features = Object.entries(catalog.features);
  const meanings = [...features, ...modernFeatures()].map(([name, help]) => entry([name, declared(help)]));
  return html`<section class="reference" aria-label=${t("What your code can use")}>
    ${sections().map(section)}
    <h2>${t("Features")}</h2>
    <p class="features">${featureList(features)}</p>
    <p class="features">${t("More features in the modern game:")} ${featureList(modernFeatures())}</p>
    ${fold(t("What each feature counts"), html`<ul>${meanings}</ul>`)}
  </section>`;
}
