// The players in a run's `champion` and `members` figures.

import type { Message, RunView, Settings } from "../../engine/types";
import { msg, t } from "../../engine/words";
import { memberName } from "../../figures/learning/table";
import { gamesInWords, intervalInWords, spentInWords, testInWords } from "../../figures/learning/wording";
import { specOf } from "../../ui/player-name";
import type { PlayerLineup } from "./player-boards";
import type { RunPlayback } from "./run-playback";
import { stepNames } from "./step-names";

/** The rules for weights that have no run, and so no rules of their own. */
const USUAL_RULES = { rows: "10" };
const MEMBERS_STAY_MS = 5000;

/** Where the playback of a run stands. */
export type Playhead = Pick<RunPlayback, "file" | "step" | "position" | "length" | "isPlaying">;

export function testRules({ run, rules }: RunPlayback["file"]): Settings {
  return run?.test_settings ?? (rules?.mode ? rules : { ...USUAL_RULES, ...rules });
}

/** Describes the last test on unseen games that was made within the first `pieces` of training. */
function verdict(run: RunView, pieces: number): { lead?: string; note: string } {
  const final = pieces >= run.pieces ? run.verdict : null;
  const probes = run.history.probes.filter((probe) => probe.pieces <= pieces);
  // A run that has diverged keeps the network that tested best.
  if (run.network?.has_diverged && pieces >= run.pieces) probes.sort((one, other) => one.mean_lines - other.mean_lines);
  const test = final ?? probes.at(-1);
  if (!test) return { note: t("Not tested yet.") };
  const { result, ci95, ended } = testInWords(run, test);
  const { games } = test;
  const kind = final
    ? t("Final test on {games|# unseen game|# unseen games}.", { games })
    : t("Quick test on {games|# unseen game|# unseen games}, after {spent}.", {
        games,
        spent: spentInWords(run, test.pieces),
      });
  const interval = t("95% interval: {interval}.", { interval: intervalInWords(ci95) });
  return { lead: result, note: [kind, ended, interval].filter(Boolean).join(" ") };
}

function latestName({ verdict, network }: RunView): Message {
  if (verdict) return msg("The champion");
  return network && !network.has_diverged ? msg("The network now") : msg("The best so far");
}

/** The player that the run started from, and the best player at the step on show. */
export function championLineup(shown: Playhead): PlayerLineup {
  const { file, step, position, length, isPlaying } = shown;
  const { run } = file;
  const spec = specOf(file);
  const rules = testRules(file);
  if (!run) {
    const text = () => ({ title: file.spec ? t("This network in play") : t("These weights in play"), note: "" });
    return { text, players: [{ name: "", spec, rules, game: "" }] };
  }
  const past = position < length ? step : undefined;
  const name = past ? stepNames(run, past.number).after : latestName(run);
  // During playback each champion continues the same game. A paused step and the final champion start a new one.
  const game = isPlaying || !(past || run.verdict) ? "" : String(past?.number ?? length);
  return {
    text: () => ({ title: t("Before and after training"), ...verdict(run, past?.pieces ?? Infinity) }),
    players: [
      { name: msg("At the start"), spec: run.starting_agent, rules, game },
      { name, spec: past?.champion ?? spec, rules, game },
    ],
  };
}

/** Some of the players that the step on show tried. */
export function membersLineup({ step, isPlaying }: Playhead, run: RunView): PlayerLineup {
  if (!step) return { text: () => ({ title: t("Players side by side"), note: "" }), players: [] };
  const { number, contenders, picture } = step;
  const isProposal = picture.method === "annealing";
  const name = (index: number, place: number) => {
    if (isProposal) return index === 0 ? msg("weights::Current") : msg("weights::Proposed");
    const member = { name: memberName(index) };
    if (place === 0) return msg("Best: {name}", member);
    return place === 1 && contenders.length > 2 ? msg("Middle: {name}", member) : msg("Worst: {name}", member);
  };
  return {
    text: () => ({
      title: isProposal
        ? t("Players of proposal {number}", { number })
        : t("Players of generation {number}", { number }),
      note: t(
        "Every player gets the same pieces ({games}). These games are only examples: fitness was measured on other games.",
        { games: gamesInWords(run.training_rules) },
      ),
    }),
    players: contenders.map(({ index, spec }, place) => ({
      name: name(index, place),
      spec,
      rules: run.training_settings,
      game: String(number),
    })),
    staysMs: isPlaying ? MEMBERS_STAY_MS : 0,
  };
}
