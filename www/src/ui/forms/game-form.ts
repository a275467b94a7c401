// The controls for the rules, the seed and the start of a game.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import type { Changes, Rules, Ruleset, Settings } from "../../engine/types";
import { boardPicture } from "../board/thumbnails";
import { gameInWords, rulesInWords } from "../format";
import { RULE_KEYS, removing, START_KEYS } from "../settings";
import { field, fold, labelled, type OnChange, textBox } from "./fields";
import { type Attempt, guarded } from "./guarded";

/** Puts changes in force. It throws or rejects to refuse them. */
export type OnChanges = (changes: Changes) => unknown;

const SHOWN_PIECES = 12;

/** The rules in a fold, which says what they are while it is closed. `more` are further fields for it. */
export function rulesFold(
  prefix: string,
  rules: Partial<Rules> | undefined,
  onChange: OnChanges,
  more?: unknown,
): unknown {
  const fields = catalog.rules.map((rule) =>
    field(prefix, rule, rules?.[rule.key as keyof Rules], (text) => onChange({ [rule.key]: text })),
  );
  return fold("Rules", [fields, more], rules?.randomizer ? rulesInWords(rules as Rules) : "");
}

/** The same for a game of any mode, with the rules that its mode has. `offersModes` adds the choice of mode. */
export function rulesetFold(prefix: string, ruleset: Ruleset, onChange: OnChanges, offersModes: boolean): unknown {
  const { mode, rules, pressure, garbage } = ruleset;
  const values: Record<string, unknown> = { ...rules, mode, pressure, garbage };
  const control = (key: string) => {
    const rule = [...catalog.mode_rules, ...catalog.rules].find((rule) => rule.key === key);
    return rule && field(prefix, rule, values[key], (text) => onChange({ [key]: text }));
  };
  const own = mode === "modern" ? "pressure" : "garbage";
  const keys = mode === "research" ? RULE_KEYS : [own, "randomizer", "preview", "hold"];

  const fields = [offersModes ? control("mode") : nothing, keys.map(control)];
  return fold("Rules", fields, gameInWords(ruleset));
}

export function seedField(
  prefix: string,
  seed: string,
  onChange: OnChange,
  fresh: () => string | Promise<string>,
): unknown {
  const id = `${prefix}-seed`;
  const control = (attempt: Attempt) => html`<div class="row">
    ${textBox(id, "seed", seed, onChange, attempt)}
    <button aria-label="New seed" data-repeats
      @click=${() => attempt(async () => onChange(await fresh()))}>New</button>
  </div>`;
  return labelled(id, "Seed", seed, control, "The same seed always deals the same pieces.");
}

/** The board and pieces that a record starts from, if it has any, with a way to clear them. */
export function startField({ board, held, opening, queue }: Settings, onChange: OnChanges): unknown {
  if (!board && !held && !opening && queue === undefined) return nothing;
  const short = (pieces: string) => (pieces.length > SHOWN_PIECES ? `${pieces.slice(0, SHOWN_PIECES)}…` : pieces);
  const pieces = [opening && `${short(opening)} first`, queue && `only ${short(queue)}`, held && `${held} held`];
  return guarded(
    "",
    (attempt, note) => html`<div class="field start" role="group" aria-label="Starting position">
      <span>Starting position</span>
      <button @click=${() => attempt(() => onChange(removing(START_KEYS)))}>Start from an empty board</button>
      <div class="row whole">
        ${board ? boardPicture(board.split("/")) : nothing}
        <span class="hint">${pieces.filter(Boolean).join(", ")}</span>
      </div>
      ${note}
    </div>`,
  );
}
