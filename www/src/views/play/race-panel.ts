// The rival's board, and how the race stands.

import { html, nothing } from "lit";
import type { GameView, Message, RaceResult, RaceView } from "../../engine/types";
import { msg, t, words } from "../../engine/words";
import { boardView } from "../../ui/board/board-view";
import { turnScene } from "../../ui/board/scene";
import type { CoachedGame } from "./coached-game";

const RESULTS: Record<RaceResult, Message> = {
  "person-finished": msg("You win the race"),
  "rival-topped-out": msg("You win the race: the AI's board filled up"),
  "rival-finished": msg("The AI wins the race"),
  "person-topped-out": msg("The AI wins the race: your board filled up"),
  "out-of-pieces": msg("Nobody wins the race: the pieces ran out"),
  tie: msg("The race is a tie"),
  "both-topped-out": msg("Nobody wins the race: both boards filled up"),
};

/** The rival's result in a cheese race, or its progress. */
function countToBeat({ ending, state }: GameView): string {
  if (ending === "dug") return t("The AI cleared the garbage in {count|# piece|# pieces}", { count: state.pieces });
  return ending ? t("The AI did not clear the garbage") : t("The AI is clearing the garbage…");
}

function standing({ result, is_helped }: RaceView, aim: string): string {
  const status = result ? words(RESULTS[result]) : aim;
  return is_helped ? t("{status} (the AI played for you)", { status }) : status;
}

function lane(name: string, done: number, goal: number): unknown {
  const shown = Math.min(done, goal);
  return html`<span>${name}</span>
    <div class="meter" role="meter" aria-label=${t("{name}: rows cleared", { name })} aria-valuenow=${shown} aria-valuemax=${goal}>
      <div .style=${`width: ${(100 * shown) / goal}%`}></div>
    </div>
    <b>${done}</b>`;
}

/** `name` is the rival's, in words. */
export function racePanel({ frame: { person, race }, settings }: CoachedGame, name: string): unknown {
  if (!race) return nothing;
  const { rules, state } = race.rival;
  const isDig = settings.kind === "cheese";
  const goal = isDig ? settings.rules.garbage : settings.race_lines;
  const dug = (side: GameView) => goal - (side.modern?.tally.garbage_left ?? goal);
  const own = isDig ? dug(person.game) : race.person_lines;
  const rivals = isDig ? dug(race.rival) : race.rival_lines;
  const aim = isDig ? countToBeat(race.rival) : t("Race to {count|# line|# lines}", { count: goal });
  return html`<div class="race">
      <p role="status"><b>${standing(race, aim)}</b></p>
      <div class="lanes hint">${lane(t("You"), own, goal)} ${lane(t("Rival"), rivals, goal)}</div>
    </div>
    <figure class="rival">
      ${boardView(turnScene(race.rival, rules.rows))}
      <figcaption class="hint">${name}<br />${t("{count|# piece|# pieces}", { count: state.pieces })}</figcaption>
    </figure>`;
}
