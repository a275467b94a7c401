// The levels that a person can choose from.

import { html } from "lit";
import type { Changes, Level, Ruleset } from "../../../engine/types";
import { t, words } from "../../../engine/words";
import { fixed, whole } from "../../../ui/format";
import { type Option, selectBox } from "../../../ui/forms/fields";
import { tableHead } from "../../../ui/table";
import type { LadderResults } from "./ladder-results";
import type { MatchSetup } from "./setup";

export interface Ladder {
  levels: Level[];
  ruleset: Ruleset;
  /** The level, from 1. Undefined if the tag's author has set another opponent. */
  chosen: number | undefined;
  results: LadderResults;
  choose(level: number): void;
}

/** `begin` starts a match with these changes. */
export function ladderOf(
  { ladder, record, ruleset }: MatchSetup,
  results: LadderResults,
  begin: (changes: Changes) => void,
): Ladder {
  return {
    levels: ladder,
    ruleset,
    chosen: record.level ? Number(record.level) : undefined,
    results,
    choose: (level) => begin({ level: `${level}`, agent: undefined, pace: undefined }),
  };
}

export function levelPicker({ levels, chosen, results, choose }: Ladder): unknown {
  const option = ({ name }: Level, index: number): Option => [
    `${index + 1}`,
    `${index + 1}. ${words(name)}${results.of(index + 1).wins > 0 ? " ✓" : ""}`,
  ];
  return selectBox({ label: t("ladder::Level") }, levels.map(option), `${chosen}`, (level) => choose(Number(level)));
}

export function ladderTable({ levels, ruleset, chosen, results, choose }: Ladder): unknown {
  const row = ({ name, manner, pace, attack_per_minute, tetrio_attack_per_minute }: Level, index: number) => {
    const level = index + 1;
    const { wins, losses } = results.of(level);
    return html`<tr class=${level === chosen ? "chosen" : ""}>
      <th scope="row">
        <button class="plain link" aria-pressed=${level === chosen} @click=${() => choose(level)}>
          ${level}. ${words(name)}${wins > 0 ? " ✓" : ""}
        </button>
        <div class="hint">${words(manner)}</div>
      </th>
      <td>${fixed(pace, 1)}</td>
      <td>${whole(ruleset === "tetrio" ? tetrio_attack_per_minute : attack_per_minute)}</td>
      <td>${wins + losses > 0 ? `${wins}–${losses}` : ""}</td>
    </tr>`;
  };
  const headings = [t("ladder::Level"), t("Pieces per second"), t("Attack per minute"), t("Won–lost")];
  return html`<table class="ladder">
    ${tableHead(headings)}
    <tbody>${levels.map(row)}</tbody>
  </table>`;
}
