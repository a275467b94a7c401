// The controls for the rules, the seed and the start of a game.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import type { Changes, Rules, Ruleset, Settings } from "../../engine/types";
import { msg, type Sayable, t, words } from "../../engine/words";
import { boardPicture } from "../board/thumbnails";
import { gameInWords, listed } from "../format";
import { BOARD_RULE_KEYS, removing, START_KEYS } from "../settings";
import { choiceField, field, fold, labelled, type OnChange, textBox } from "./fields";
import { type Attempt, guarded } from "./guarded";

/** Puts changes in force. It throws or rejects to refuse them. */
export type OnChanges = (changes: Changes) => unknown;

const SHOWN_PIECES = 12;

export const RULESETS: [Ruleset, name: Sayable][] = [
  ["guideline", msg("Guideline")],
  ["tetrio", "TETR.IO"],
];

export function rulesetHint(ruleset: Ruleset | undefined): string {
  return ruleset === "tetrio" ? t("Stacklab has no tie to TETR.IO.") : t("The rules for rotation, spins and attack.");
}

export function rulesetField(prefix: string, ruleset: Ruleset | undefined, onChange: OnChanges): unknown {
  const choose = (ruleset: string) => onChange({ ruleset });
  return choiceField(
    `${prefix}-ruleset`,
    t("Rule set"),
    RULESETS.map(([key, name]) => [key, words(name)]),
    ruleset ?? "guideline",
    choose,
    rulesetHint(ruleset),
  );
}

/** The rules that the mode has, in a fold that names the game while it is closed. The goal chooses the mode. */
export function rulesFold(prefix: string, rules: Partial<Rules>, onChange: OnChanges, offersRuleset = true): unknown {
  const { mode = "research" } = rules;
  const own = mode === "modern" ? "pressure" : "garbage";
  const keys = mode === "research" ? BOARD_RULE_KEYS : [own, "randomizer", "preview", "hold"];
  const fields = catalog.rules
    .filter((rule) => keys.includes(rule.key))
    .map((rule) => field(prefix, rule, rules[rule.key as keyof Rules], (text) => onChange({ [rule.key]: text })));
  if (offersRuleset && mode !== "research") fields.unshift(rulesetField(prefix, rules.ruleset, onChange));
  return fold(t("Rules"), fields, rules.mode ? gameInWords(rules as Rules) : "");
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
    <button aria-label=${t("New seed")} data-repeats
      @click=${() => attempt(async () => onChange(await fresh()))}>${t("seed::New")}</button>
  </div>`;
  return labelled(id, t("Seed"), seed, control, t("The same seed always deals the same pieces."));
}

/** The board and pieces that a record starts from, if it has any, with a way to clear them. */
export function startField({ board, held, opening, queue }: Settings, onChange: OnChanges): unknown {
  if (!board && !held && !opening && queue === undefined) return nothing;
  const short = (pieces: string) => (pieces.length > SHOWN_PIECES ? `${pieces.slice(0, SHOWN_PIECES)}…` : pieces);
  const pieces = [
    opening && t("{pieces} first", { pieces: short(opening) }),
    queue && t("only {pieces}", { pieces: short(queue) }),
    held && t("{held} held", { held }),
  ];
  return guarded(
    "",
    (attempt, note) => html`<div class="field start" role="group" aria-label=${t("Starting position")}>
      <span>${t("Starting position")}</span>
      <button @click=${() => attempt(() => onChange(removing(START_KEYS)))}>${t("Start from an empty board")}</button>
      <div class="row whole">
        ${board ? boardPicture(board.split("/")) : nothing}
        <span class="hint">${listed(pieces)}</span>
      </div>
      ${note}
    </div>`,
  );
}
