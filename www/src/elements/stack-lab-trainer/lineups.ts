// The players in a run's `champion` and `members` figures.

import { html } from "lit";
import type { RunView, Settings } from "../../engine/types";
import { memberName } from "../../figures/learning/table";
import { gamesInWords, spentInWords, stepNoun, testInWords } from "../../figures/learning/wording";
import { counted, figure, whole } from "../../ui/format";
import { specOf } from "../../ui/player-name";
import type { PlayerLineup } from "./player-boards";
import type { RunPlayback } from "./run-playback";

/** The rules for weights that have no run, and so no rules of their own. */
const USUAL_RULES = { rows: "10" };
const MEMBERS_STAY_MS = 5000;

/** Where the playback of a run stands. */
export type Playhead = Pick<RunPlayback, "file" | "step" | "position" | "length" | "isPlaying">;

export function testRules({ run, rules }: RunPlayback["file"]): Settings {
  return run?.test_settings ?? (rules?.mode ? rules : { ...USUAL_RULES, ...rules });
}

/** Describes the last test on unseen games that was made within the first `pieces` of training. */
function verdict(run: RunView, pieces: number): unknown {
  const final = pieces >= run.pieces ? run.verdict : null;
  const probes = run.history.probes.filter((probe) => probe.pieces <= pieces);
  // A run that has diverged keeps the network that tested best.
  if (run.network?.has_diverged && pieces >= run.pieces) probes.sort((one, other) => one.mean_lines - other.mean_lines);
  const test = final ?? probes.at(-1);
  if (!test) return "Not tested yet.";
  const { result, games, ci95, ended } = testInWords(run, test);
  const [low, high] = ci95.map(figure);
  const kind = final ? "Final test" : `Quick test after ${spentInWords(run, test.pieces)}`;
  return html`<strong>${result}</strong> on ${games}.
    ${kind}: ${counted(test.games, "unseen game")}${ended}; 95% interval ${low} to ${high}.`;
}

function latestName({ verdict, network }: RunView): string {
  if (verdict) return "The champion";
  return network && !network.has_diverged ? "The network now" : "The best so far";
}

/** The player that the run started from, and the best player at the step on show. */
export function championLineup(shown: Playhead): PlayerLineup {
  const { file, step, position, length, isPlaying } = shown;
  const { run } = file;
  const spec = specOf(file);
  const rules = testRules(file);
  const title = file.spec ? "This network in play" : "These weights in play";
  if (!run) return { title, note: "", players: [{ name: "", spec, rules, game: "" }] };
  const past = position < length ? step : undefined;
  const name = past ? `After ${stepNoun(run)} ${whole(past.number)}` : latestName(run);
  // During playback each champion continues the same game. A paused step and the final champion start a new one.
  const game = isPlaying || !(past || run.verdict) ? "" : String(past?.number ?? length);
  return {
    title: "Before and after",
    note: verdict(run, past?.pieces ?? Infinity),
    players: [
      { name: "At the start", spec: run.starting_agent, rules, game },
      { name, spec: past?.champion ?? spec, rules, game },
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
    players: contenders.map(({ index, spec }, place) => ({
      name: name(index, place),
      spec,
      rules: run.training_settings,
      game: String(number),
    })),
    staysMs: isPlaying ? MEMBERS_STAY_MS : 0,
  };
}
