// The cards that link to the articles.

import { html, nothing, type TemplateResult } from "lit";
import { language, t } from "../../engine/words";

const inLanguage = (name: string) => (language() === "en" ? name : `${name}.${language()}`);

/** The address of an article in the language in use. */
export function articleHref(name: string): string {
  return `${inLanguage(name)}.html`;
}

const articles = () => [
  {
    name: "mcts",
    title: t("Tree search"),
    topic: t("How Monte Carlo tree search (MCTS) chooses which moves to explore, and what the constant C does."),
  },
  { name: "annealing", title: t("Annealing"), topic: t("An AI learns to play by changing one weight at a time.") },
  { name: "genetic", title: t("Evolution"), topic: t("A genetic algorithm evolves a player from random bits.") },
  {
    name: "hamming",
    title: t("The Hamming network"),
    topic: t("A small network in which every number has a clear meaning."),
  },
  {
    name: "network",
    title: t("The neural network"),
    topic: t("A network that teaches itself to play in a minute."),
  },
  { name: "teachers", title: t("For teachers"), topic: t("A 50-minute lesson, and homework with a grading guide.") },
];

/** Browsers fetch lazy pictures long before they show, which would hold up the game. So they wait for `mayLoad`. */
export function articleLinks(mayLoad: boolean): TemplateResult {
  const card = ({ name, title, topic }: ReturnType<typeof articles>[number]) =>
    html`<a class="card" href=${articleHref(name)}>
      <img src=${mayLoad ? `${inLanguage(name)}.png` : nothing} alt="" width="1200" height="630" loading="lazy" fetchpriority="low" />
      <h3>${title}</h3>
      <p class="hint">${topic}</p>
    </a>`;
  return html`<section class="stack">
    <h2>${t("How it works")}</h2>
    <div class="cards reading">${articles().map(card)}</div>
  </section>`;
}
