// The form for the coach, the race and the game's setup.

import handling from "virtual:handling";
import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import type { Changes, Message } from "../../engine/types";
import { msg, t, words } from "../../engine/words";
import type { Site } from "../../store/site";
import { checkbox, choiceField, field, fold } from "../../ui/forms/fields";
import { rulesFold, seedField, startField } from "../../ui/forms/game-form";
import { warningNotes } from "../../ui/forms/guarded";
import { agentInput, nameOf } from "../common/agent-input";
import type { CoachedGame } from "./coached-game";

const GRAVITY = handling.filter(({ key }) => key === "level");
/** What the coach can judge by. */
const JUDGES: Record<string, Message> = {
  auto: msg("judge::the game's own goal"),
  score: msg("judge::points"),
  attack: msg("judge::attack"),
  dig: msg("judge::digging"),
  survive: msg("judge::a low, clean stack"),
  agent: msg("judge::the AI's ranking"),
};

export interface FormActions {
  /** Puts changes in force, or throws. */
  change(changes: Changes): void;
  /** Starts the same setup from its first piece. */
  startOver(): void;
}

function takeOverField({ frame }: CoachedGame, startOver: () => void): unknown {
  const { origin } = frame.person;
  if (origin === 0) return nothing;
  return html`<div class="field start" role="group" aria-label=${t("Taken over")}>
    <span>${t("Taken over")}</span>
    <button @click=${startOver}>${t("Start from the first piece")}</button>
    <p class="hint">${t("You took over this game after {count|# piece|# pieces}. The Restart button goes back to that point.", { count: origin })}</p>
  </div>`;
}

function coachField({ settings: { coaches, options } }: CoachedGame, change: FormActions["change"]): unknown {
  const choices = coaches.map((coach): [string, string] => [coach, words(JUDGES[coach] ?? coach)]);
  return choiceField("play-judge", t("Judge by"), choices, options.coach ?? "auto", (coach) => change({ coach }));
}

/** `keys` is the fold of the player's keys. */
export function settingsForm(
  site: Site,
  game: CoachedGame,
  { change, startOver }: FormActions,
  keys: unknown,
): unknown {
  const { setup, options, kind, rules, agent, shows_hints, pace, race_lines, warnings } = game.settings;
  const toggle = (key: string) => (on: boolean) => change({ [key]: on ? "on" : undefined });
  const setPace = (text: string) => change({ pace: String(engine.readPace(text)) });
  // Turning hold off also removes the held piece, which would turn it on again.
  const setRule = (rule: Changes) => change(rule.hold === "off" ? { ...rule, held: undefined } : rule);
  const isDig = kind === "cheese";
  const race = isDig
    ? t("Try to use fewer pieces than the AI")
    : t("Race the AI to {count|# line|# lines}", { count: race_lines });
  const coach = [
    coachField(game, change),
    checkbox("hints", t("Always show the hint"), shows_hints, toggle("hints")),
    agentInput(site, "coach", t("AI that races or replaces you"), agent, (agent) => change({ agent })),
    checkbox("race", race, pace !== null, toggle("race")),
    pace === null || isDig ? nothing : field("play", engine.paceParam(), options.pace, setPace),
  ];
  const pieces = [
    GRAVITY.map((param) => field("play", param, options.level, (level) => change({ level }))),
    seedField("play", setup.seed ?? "", (seed) => change({ seed }), engine.freshSeed),
  ];
  return html`${warningNotes(warnings)} ${takeOverField(game, startOver)} ${startField(setup, change)}
    <div>
      ${fold(t("Coach and race"), coach, nameOf(site, agent))} ${fold(t("Gravity and seed"), pieces)}
      ${rulesFold("play", rules, setRule, false)} ${keys}
    </div>`;
}
