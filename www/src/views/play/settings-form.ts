// The form for the coach, the race and the game's setup.

import handling from "virtual:handling";
import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import type { Changes } from "../../engine/types";
import type { Site } from "../../store/site";
import { counted } from "../../ui/format";
import { checkbox, choiceField, field, fold } from "../../ui/forms/fields";
import { rulesFold, seedField, startField } from "../../ui/forms/game-form";
import { warningNotes } from "../../ui/forms/guarded";
import { agentInput, nameOf } from "../common/agent-input";
import { GOALS } from "./coach-panel";
import type { CoachedGame } from "./coached-game";

const GRAVITY = handling.filter(({ key }) => key === "level");

export interface FormActions {
  /** Puts changes in force, or throws. */
  change(changes: Changes): void;
  /** Starts the same setup from its first piece. */
  startOver(): void;
}

function takeOverField({ frame }: CoachedGame, startOver: () => void): unknown {
  const { origin } = frame.person;
  if (origin === 0) return nothing;
  return html`<div class="field start" role="group" aria-label="Taken over">
    <span>Taken over</span>
    <button @click=${startOver}>Start from the first piece</button>
    <p class="hint">You took this game over after ${counted(origin, "piece")}. Restart goes back to there.</p>
  </div>`;
}

function coachField({ settings: { coaches, options } }: CoachedGame, change: FormActions["change"]): unknown {
  const labels: Record<string, string> = { ...GOALS, auto: "the game's own goal", agent: "the agent's ranking" };
  const choices = coaches.map((coach): [string, string] => [coach, labels[coach] ?? coach]);
  return choiceField("play-judge", "Judge by", choices, options.coach ?? "auto", (coach) => change({ coach }));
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
  const race = isDig ? "Race the agent's count of pieces" : `Race the agent to ${counted(race_lines, "line")}`;
  const coach = [
    coachField(game, change),
    checkbox("hints", "Always show the hint", shows_hints, toggle("hints")),
    agentInput(site, "coach", "Rival and stand-in", agent, (agent) => change({ agent })),
    checkbox("race", race, pace !== null, toggle("race")),
    pace === null || isDig ? nothing : field("play", engine.paceParam(), options.pace, setPace),
  ];
  const pieces = [
    GRAVITY.map((param) => field("play", param, options.level, (level) => change({ level }))),
    seedField("play", setup.seed ?? "", (seed) => change({ seed }), engine.freshSeed),
  ];
  return html`${warningNotes(warnings)} ${takeOverField(game, startOver)} ${startField(setup, change)}
    <div>
      ${fold("Coach and race", coach, nameOf(site, agent))} ${fold("Gravity and seed", pieces)}
      ${rulesFold("play", rules, setRule, false)} ${keys}
    </div>`;
}
