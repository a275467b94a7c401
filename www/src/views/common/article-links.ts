// The cards that link to the articles.

import { html, nothing, type TemplateResult } from "lit";

const ARTICLES = [
  { name: "mcts", title: "Tree search", topic: "How MCTS decides what to think about, and what C does." },
  { name: "annealing", title: "Annealing", topic: "Learning to play by nudging one weight at a time." },
  { name: "genetic", title: "Evolution", topic: "Breeding a player from strings of random bits." },
  { name: "hamming", title: "The Hamming network", topic: "A network in which every number can be pointed at." },
  { name: "network", title: "The neural network", topic: "A network that teaches itself to play in a minute." },
  { name: "teachers", title: "For teachers", topic: "A lesson of 50 minutes, and a homework with marks." },
];

/** Browsers fetch lazy pictures long before they show, which would hold up the game. So they wait for `mayLoad`. */
export function articleLinks(mayLoad: boolean): TemplateResult {
  const card = ({ name, title, topic }: (typeof ARTICLES)[number]) =>
    html`<a class="card" href="${name}.html">
      <img src=${mayLoad ? `${name}.png` : nothing} alt="" width="1200" height="630" loading="lazy" fetchpriority="low" />
      <h3>${title}</h3>
      <p class="hint">${topic}</p>
    </a>`;
  return html`<section class="stack">
    <h2>How it works</h2>
    <div class="cards reading">${ARTICLES.map(card)}</div>
  </section>`;
}
