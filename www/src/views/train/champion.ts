// Links to watch or embed the best player of a run.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import { testRules } from "../../elements/stack-lab-trainer/lineups";
import type { Changes } from "../../engine/types";
import type { Address } from "../../store/address";
import type { SavedFile } from "../../store/players";
import { inView } from "../../store/view-settings";
import { specOf } from "../../ui/player-name";

export function championLinks(entry: SavedFile, address: Address): unknown {
  const watching = (agent: string) => ({ ...testRules(entry), agent });
  const link = (text: unknown, changes: Changes) => html`<a href=${address.link(changes)}>${text}</a>`;
  const playedBy = (agent: string) =>
    link(
      catalog.agents.find(({ name }) => name === agent)?.title,
      address.opening("watch", watching(specOf(entry, agent))),
    );
  const embedRun = link("embed this run", { view: "embed", ...inView("embed", { kind: "trainer", run: entry.id }) });
  const run = entry.run ? html`Or ${embedRun}.` : nothing;
  if (entry.spec) {
    const game = watching(entry.spec);
    const comparison = { agents: `${entry.spec};greedy:weights=rvce`, ...testRules(entry) };
    return html`<p>
      ${link("Watch this network play", address.opening("watch", game))},
      or ${link("compare it with the record", address.opening("compare", comparison))}.
      You can ${link("embed its game", { ...address.opening("watch", game), ...address.opening("embed", {}) })}. ${run}
    </p>`;
  }
  // The searches have no use for the modern features.
  const players = entry.rules
    ? playedBy("greedy")
    : html`${playedBy("greedy")}, ${playedBy("uct")} or ${playedBy("mcts")}`;
  return html`<p>Watch these weights played by ${players}. ${run}</p>`;
}
