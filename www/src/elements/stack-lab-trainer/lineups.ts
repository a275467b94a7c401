// The players in a run's `champion` and `members` figures.

import { html } from "lit";
import type { RunView, Settings } from "../../engine/types";
import { memberName } from "../../figures/learning/table";
import { gamesInWords, piecesInWords, stepNoun, testInWords } from "../../figures/learning/wording";
import { counted, figure, whole } from "../../ui/format";
import type { PlayerLineup } from "./player-boards";
import type { RunPlayback } from "./run-playback";

/** The rules for weights that have no run, and so no rules of their own. */
const USUAL_RULES = { rows: "10" };
const MEMBERS_STAY_MS = 5000;

/** Where the playback of a run stands. */
export type Playhead = Pick<RunPlayback, "file" | "step" | "position" | "length" | "isPlaying">;

export function testRules({ run, mode }: RunPlayback["file"]): Settings {
  return run?.test_settings ?? (mode ? { mode } : USUAL_RULES);
}

/** Describes the last test on unseen games that was made within the first `pieces` of training. */
function verdict(run: RunView, pieces: number): unknown {
  const final = pieces >= run.pieces ? run.verdict : null;
  const test = final ?? run.history.probes.findLast((probe) => probe.pieces <= pieces);
  if (!test) return "Not tested yet.";
  const { result, games, ci95, ended } = testInWords(run, test);
  const [low, high] = ci95.map(figure);
  const kind = final ? "Final test" : `Quick test after ${piecesInWords(test.pieces)}`;
  return html`<strong>${result}</strong> on ${games}.
    ${kind}: ${counted(test.games, "unseen game")}${ended}; 95% interval ${low} to ${high}.`;
}

/** The player that the run started from, and the best player at the step on show. */
export function championLineup(shown: Playhead): PlayerLineup {
  const { file, step, position, length, isPlaying } = shown;
  const { run, settings } = file;
  const rules = testRules(file);
  if (!run) return { title: "These weights in play", note: "", players: [{ name: "", settings, rules, game: "" }] };
  const past = position < length ? step : undefined;
  const name = past ? `After ${stepNoun(run)} ${whole(past.number)}` : run.verdict ? "The champion" : "The best so far";
  // During playback each champion continues the same game. A paused step and the final champion start a new one.
  const game = isPlaying || !(past || run.verdict) ? "" : String(past?.number ?? length);
  return {
    title: "Before and after",
    note: verdict(run, past?.pieces ?? Infinity),
    players: [
      { name: "At the start", settings: run.starting_settings, rules, game },
      { name, settings: past?.champion ?? settings, rules, game },
    ],
  };
}

/** Some of the players that the step on show tried. */
export function membersLineup({ step, isPlaying }: Playhead, run: RunView): PlayerLineup {
  if (!step) return { title: "Players side by side", note: "", players: [] };
  const { number, contenders, picture } = step;
  const ranks = contenders.length > 2 ? ["Best", "Middle", "Worst"] : ["Best", "Worst"];
  const name = (index: number, place: number) =>
    picture.method === "annealing" ? (index === 0 ? "In hand" : "Proposed") : `${ranks[place]}: ${memberName(index)}`;
  return {
    title: `Players of ${stepNoun(run)} ${whole(number)}`,
    note: `Each is dealt the same series of games, on ${gamesInWords(run.training_rules)}. These are not the games that gave it its fitness.`,
    players: contenders.map(({ index, settings }, place) => ({
      name: name(index, place),
      settings,
      rules: run.training_settings,
      game: String(number),
    })),
    staysMs: isPlaying ? MEMBERS_STAY_MS : 0,
  };
}
