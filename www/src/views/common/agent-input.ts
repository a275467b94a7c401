// Chooses a player by name, among the usual agents and the user's own, or, in a fold for experts, by typing its spec.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import { checked } from "../../engine/checked";
import { isCode } from "../../engine/code";
import { engine } from "../../engine/local";
import type { Description, Mode } from "../../engine/types";
import { t } from "../../engine/words";
import { ownPlayers, type Site } from "../../store/site";
import { type OnChange, type Option, selectBox, textBox } from "../../ui/forms/fields";
import { type Attempt, guarded } from "../../ui/forms/guarded";
import { playerName, specOf } from "../../ui/player-name";

/** What a spec means in a mode, unless the engine refuses it there. */
export function describeIn(mode: Mode, agent: string): Description | undefined {
  return checked(() => engine.understand({ mode, agent }).agent).value;
}

/** A player's name. If the engine refuses the spec, the spec itself is shown. */
export function nameOf(site: Site, spec: string, mode: Mode = "research"): string {
  const agent = describeIn(mode, spec) ?? checked(() => engine.describe(spec)).value;
  if (agent) return playerName(spec, agent, ownPlayers(site));
  return isCode(spec) ? t("Damaged code") : spec;
}

/** The names of agents that play side by side. Equal names get a number. */
export function agentNames(site: Site, specs: (string | undefined)[], mode?: Mode): string[] {
  const names = specs.map((spec) => (spec === undefined ? "" : nameOf(site, spec, mode)));
  const isShared = (name: string) => names.indexOf(name) !== names.lastIndexOf(name);
  return names.map((name, index) =>
    isShared(name) ? t("{name} (agent {number})", { name, number: index + 1 }) : name,
  );
}

/** `onChange` gets only specs that the engine accepts. `mode` is the game in which they are named. */
export function agentInput(
  site: Site,
  id: string,
  label: string,
  spec: string,
  onChange: OnChange,
  mode?: Mode,
): unknown {
  const { agent: watched = spec } = site.address.settings;
  const specs = [...catalog.agents.map(({ name }) => name), ...ownPlayers(site).map((player) => specOf(player))];
  const options = [...new Set([...specs, watched, spec])].map((value): Option => [value, nameOf(site, value, mode)]);
  const accept = (text: string) => {
    engine.describe(text);
    return onChange(text.trim());
  };
  const specFold = (attempt: Attempt) => html`<details class="whole spec-fold">
    <summary class="hint">${t("Edit as text")}</summary>
    <label class="unseen" for=${id}>${t("{label}, as text", { label })}</label>
    ${textBox(id, "whole code", spec, accept, attempt)}
  </details>`;
  const content = (attempt: Attempt, note: unknown) => html`<div class="field">
    <span>${label}</span>
    ${selectBox({ label: t("Choose: {label}", { label }) }, options, spec, (text) => attempt(() => accept(text)))}
    ${isCode(spec) ? nothing : specFold(attempt)} ${note}
  </div>`;
  return guarded(`${id}=${spec}`, content);
}
