// All that code can use, on one screen.

import catalog from "virtual:catalog";
import { html } from "lit";
import { engine } from "../../engine/local";
import { fold } from "../../ui/forms/fields";

type Entry = [name: string, meaning: string];

const SECTIONS: Record<string, Entry[]> = {
  "Define one, in up to 20,000 bytes": [
    ["score(move, game)", "A number, or named terms that add up. The first highest plays."],
    ["choose(moves, game)", "One of the moves. Any move.score that you set shows in the why panel."],
  ],
  move: [
    ["features", "Numbers by name, listed below."],
    ["board", 'What it leaves: rows like "##..#.....", from the top of the stack down.'],
    ["cells", "Four [x, y], from the left and the floor."],
    ["spin", '"none", "mini" or "full". Under TETR.IO\'s rules any piece can be "mini".'],
    ["piece, hold", ""],
  ],
  game: [
    ["moves(board, piece)", 'The moves of "T", say, on any board.'],
    ["random()", "From 0 up to 1, by the seed. So is Math.random()."],
    ["board, rows, mode, piece, preview, held, combo, backToBack, pending", ""],
  ],
  Optional: [
    ["const weights = {…}", "Numbers that get sliders, and can be tuned."],
    ["async tune(lab)", "Returns weights. await lab.fitness(sets, seeds) gives a mean for each set."],
    ["console.log(…)", "The first 200 lines show under the editor."],
  ],
};

function featureList(features: [name: string, help: string][]): unknown {
  return features.map(([name, help]) => html`<code title=${help}>${name}</code> `);
}

let modern: [string, string][] | undefined;

function modernFeatures(): [string, string][] {
  const weightsIn = (mode: string) => engine.understand({ mode, agent: "greedy" }).agent.modern_weights;
  modern ??= Object.entries({ ...weightsIn("modern"), ...weightsIn("cheese") }).map(([name, [, help]]) => [name, help]);
  return modern;
}

export function reference(): unknown {
  const entry = ([name, meaning]: Entry) => html`<li><code>${name}</code> ${meaning}</li>`;
  const section = ([title, entries]: [string, Entry[]]) => html`<h2>${title}</h2><ul>${entries.map(entry)}</ul>`;
  return html`<section class="reference" aria-label="What your code can use">
    ${Object.entries(SECTIONS).map(section)}
    <h2>Features</h2>
    <p class="features">${featureList(Object.entries(catalog.features))}</p>
    <p class="features">In the modern game: ${featureList(modernFeatures())}</p>
    ${fold("What each feature counts", html`<ul>${[...Object.entries(catalog.features), ...modernFeatures()].map(entry)}</ul>`)}
  </section>`;
}
