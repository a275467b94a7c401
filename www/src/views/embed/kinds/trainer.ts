// A <stack-lab-trainer>: a run that each reader's browser trains, or one that the author has saved.

import { html, nothing } from "lit";
import { applySettings } from "../../../elements/common/attributes";
import { TRAINER_PARTS } from "../../../elements/common/parts";
import { TAGS } from "../../../elements/common/tags";
import { trainerParts } from "../../../elements/common/trainer-size";
import { presentationOf } from "../../../elements/stack-lab-trainer/source";
import type { RunView, Settings } from "../../../engine/types";
import { spentInWords } from "../../../figures/learning/wording";
import type { SavedFile } from "../../../store/players";
import { choiceField, fold, type Option } from "../../../ui/forms/fields";
import { changed, pick } from "../../../ui/settings";
import type { EmbedChoices, Embedding, EmbedKind } from "../embedding";
import { playbackAttributes, playbackFold } from "../playback";
import { showFields } from "../show-fields";
import { isNetwork, planAttributes, planFields, planOf, readPlan } from "./plan";

const FIGURES = {
  transport: "Play, step and scrub",
  step: "One step of the method",
  curve: "The learning curve",
  champion: "The champion at play",
  weights: "The weights",
  table: "The table of a generation",
  members: "Its members at play",
};
const NETWORK_FIGURES = ["transport", "step", "curve", "champion"];
/** The defaults. With these, a saved run needs no training on the reader's device. */
const USUAL = {
  saved: { show: "curve champion", speed: "max" },
  generations: { show: "transport step curve champion", speed: "1" },
  proposals: { show: "transport step curve champion", speed: "20" },
  network: { show: "transport curve champion", speed: "max" },
};
/** Steps a second. */
const SPEEDS = ["0.5", "1", "2", "5", "20", "100", "max"];

type SavedRun = SavedFile & { run: RunView };

const isRun = (entry: SavedFile | undefined): entry is SavedRun => Boolean(entry?.run);

function savedRun({ site, own }: EmbedChoices): SavedRun | undefined {
  const entry = site.players.get(own.run);
  if (isRun(entry)) return entry;
  if (own.run !== undefined) throw new Error("This link names a saved run that this browser does not have.");
  return undefined;
}

/** The words of `show`. It throws if the tag would refuse these attributes. */
function shownBy(attributes: Settings): string[] {
  const tag = document.createElement(TAGS.trainer.name);
  applySettings(tag, attributes, TAGS.trainer.attributes);
  presentationOf(tag);
  return trainerParts(tag);
}

function fileOf({ name, text, run }: SavedRun, linked: Settings): NonNullable<Embedding["file"]> {
  const difference = `A saved run is too long for a link. So the frame and the link train again from its settings, on
    each reader's device: up to ${spentInWords(run, run.budget)}. To spare them that, upload the HTML file and frame it.`;
  return { name, text, linked, difference };
}

function runField({ site, own, change }: EmbedChoices): unknown {
  const runs = site.players.entries.filter(isRun).map(({ id, name }): Option => [id, name]);
  const help = runs.length > 0 ? "A saved run goes inside the tag." : "Runs that you make in Train are offered here.";
  const choose = (run: string) => change({ run: run || undefined });
  return choiceField("embed-run", "Run", [["", "Readers train it"], ...runs], own.run ?? "", choose, help);
}

function speedField({ change }: EmbedChoices, speed: string): unknown {
  const option = (speed: string): Option => [speed, speed === "max" ? "Unthrottled" : speed];
  const options = [...new Set([...SPEEDS, speed])].map(option);
  return choiceField("embed-speed", "Steps a second", options, speed, (speed) => change({ speed }));
}

function warningsOf({ run }: SavedRun, shown: string[], speed: string): string[] {
  if (run.stage !== "finished") return ["This run is unfinished, so each reader's device trains the rest."];
  const replays = speed !== "max" || shown.some((name) => !["transport", "curve", "champion"].includes(name));
  return replays
    ? ["A file keeps only the curve and the champion. To show its steps, each reader's device repeats the run."]
    : [];
}

export const trainer: EmbedKind = {
  label: "Training",
  summary: "Every reader sees the same run, and so the same champion.",
  read(choices) {
    const { own, change } = choices;
    const saved = savedRun(choices);
    const plan = saved ? planOf(saved.run) : readPlan(own);
    const usual =
      USUAL[
        saved ? "saved" : isNetwork(plan) ? "network" : plan.trainer.name === "annealing" ? "proposals" : "generations"
      ];
    const offered = isNetwork(plan) ? pick(FIGURES, NETWORK_FIGURES) : FIGURES;
    const { figures: show = usual.show, speed = usual.speed } = own;
    const playback = playbackAttributes(choices);
    const shown = shownBy({ show, speed });
    const presentation = changed({ show: shown.join(" "), speed }, playback);
    const trained = { ...planAttributes(plan), ...presentation };
    const onShow = (figures: string) => {
      if (figures === "none") throw new Error("At least one of these must show.");
      change({ figures });
    };
    const form = () => {
      const { open = nothing, folded = nothing } = saved ? {} : planFields(choices, plan);
      return html`${runField(choices)} ${open}
        <div>
          ${fold("What the reader sees", showFields(offered, shown, onShow))} ${folded}
          ${playbackFold(choices, playback, speedField(choices, speed))}
        </div>`;
    };
    return {
      tag: "trainer",
      attributes: saved ? presentation : trained,
      start: changed(trained, { theme: undefined, file: saved?.text }),
      ...(saved && { file: fileOf(saved, trained) }),
      parts: TRAINER_PARTS,
      // The preview tag itself shows the engine's warnings about the run.
      warnings: saved ? warningsOf(saved, shown, speed) : [],
      form,
    };
  },
};
