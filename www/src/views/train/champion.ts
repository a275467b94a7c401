// Links to watch or embed the best player of a run.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import { testRules } from "../../elements/stack-lab-trainer/lineups";
import type { Address } from "../../store/address";
import type { SavedFile } from "../../store/players";
import { inView } from "../../store/view-settings";
import { specOf } from "../../ui/player-name";

export function championLinks(entry: SavedFile, address: Address): unknown {
  const link = (agent: string) => {
    const href = address.link(address.opening("watch", { ...testRules(entry), agent: specOf(entry, agent) }));
    return html`<a href=${href}>${catalog.agents.find(({ name }) => name === agent)?.title}</a>`;
  };
  // The searches have no use for the modern features.
  const players = entry.mode ? link("greedy") : html`${link("greedy")}, ${link("uct")} or ${link("mcts")}`;
  const embedding = address.link({ view: "embed", ...inView("embed", { kind: "trainer", run: entry.id }) });
  return html`<p>
    Watch these weights played by ${players}. ${entry.run ? html`Or <a href=${embedding}>embed this run</a>.` : nothing}
  </p>`;
}
