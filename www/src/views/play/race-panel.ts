// The rival's board, and how the race stands.

import { html, nothing } from "lit";
import type { GameView, RaceResult, RaceView } from "../../engine/types";
import { boardView } from "../../ui/board/board-view";
import { turnScene } from "../../ui/board/scene";
import { counted } from "../../ui/format";
import type { CoachedGame } from "./coached-game";

const RESULTS: Record<RaceResult, string> = {
  "person-finished": "You win the race",
  "rival-topped-out": "You win the race: the agent topped out",
  "rival-finished": "The agent wins the race",
  "person-topped-out": "The agent wins the race: you topped out",
  "out-of-pieces": "Nobody wins the race: the pieces ran out",
  tie: "The race is a tie",
  "both-topped-out": "Nobody wins the race: you both topped out",
};

/** The rival's result in a cheese race, or its progress. */
function countToBeat({ ending, state }: GameView): string {
  if (ending === "dug") return `The agent dug out in ${counted(state.pieces, "piece")}`;
  return ending ? "The agent did not dig out" : "The agent is digging…";
}

function standing({ result, is_helped }: RaceView, aim: string): string {
  const words = result ? RESULTS[result] : aim;
  return is_helped ? `${words} (an agent played for you)` : words;
}

function lane(name: string, done: number, goal: number): unknown {
  const shown = Math.min(done, goal);
  return html`<span>${name}</span>
    <div class="meter" role="meter" aria-label="${name}: rows" aria-valuenow=${shown} aria-valuemax=${goal}>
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
  const aim = isDig ? countToBeat(race.rival) : `Race to ${counted(goal, "line")}`;
  return html`<div class="race">
      <p role="status"><b>${standing(race, aim)}</b></p>
      <div class="lanes hint">${lane("You", own, goal)} ${lane("Rival", rivals, goal)}</div>
    </div>
    <figure class="rival">
      ${boardView(turnScene(race.rival, rules.rows))}
      <figcaption class="hint">${name}<br />${counted(state.pieces, "piece")}</figcaption>
    </figure>`;
}
