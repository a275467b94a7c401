// Links to watch or embed the best player of a run.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import { testRules } from "../../elements/stack-lab-trainer/lineups";
import type { Changes } from "../../engine/types";
import { declared, t, tHtml } from "../../engine/words";
import type { Address } from "../../store/address";
import type { SavedFile } from "../../store/players";
import { inView } from "../../store/view-settings";
import { specOf } from "../../ui/player-name";

export function championLinks(entry: SavedFile, address: Address): unknown {
  const watching = (agent: string) => ({ ...testRules(entry), agent });
  const link = (text: unknown, changes: Changes) => html`<a href=${address.link(changes)}>${text}</a>`;
  const playedBy = (agent: string) =>
    link(
      declared(catalog.agents.find(({ name }) => name === agent)?.title ?? agent),
      address.opening("watch", watching(specOf(entry, agent))),
    );
  const embedRun = link(t("Embed this run"), { view: "embed", ...inView("embed", { kind: "trainer", run: entry.id }) });
  const run = entry.run ? embedRun : nothing;
  if (entry.spec) {
    const game = watching(entry.spec);
    const comparison = { agents: `${entry.spec};greedy:weights=rvce`, ...testRules(entry) };
    return html`<p class="row">
      ${link(t("Watch this network play"), address.opening("watch", game))}
      ${link(t("Compare it with the published record"), address.opening("compare", comparison))}
      ${link(t("Embed its game"), { ...address.opening("watch", game), ...address.opening("embed", {}) })} ${run}
    </p>`;
  }
  // The searches have no use for the modern features.
  const players = { greedy: playedBy("greedy"), uct: playedBy("uct"), mcts: playedBy("mcts") };
  const invitation = entry.rules
    ? tHtml("Watch an AI play with these weights: {greedy}.", players)
    : tHtml("Watch an AI play with these weights: {greedy}, {uct} or {mcts}.", players);
  return html`<p>${invitation} ${run}</p>`;
}
