// A <stack-lab-trainer>: a run that each reader's browser trains, or one that the author has saved.

import { html, nothing } from "lit";
import { applySettings } from "../../../elements/common/attributes";
import { TRAINER_PARTS } from "../../../elements/common/parts";
import { TAGS } from "../../../elements/common/tags";
import { trainerParts } from "../../../elements/common/trainer-size";
import { presentationOf } from "../../../elements/stack-lab-trainer/source";
import type { Message, RunView, Settings } from "../../../engine/types";
import { msg, refusal, t } from "../../../engine/words";
import { spentInWords } from "../../../figures/learning/wording";
import type { SavedFile } from "../../../store/players";
import { choiceField, fold, type Option } from "../../../ui/forms/fields";
import { changed } from "../../../ui/settings";
import type { EmbedChoices, Embedding, EmbedKind } from "../embedding";
import { textAttributes, textFold } from "../figure-text";
import { playbackAttributes, playbackFold } from "../playback";
import { showFields } from "../show-fields";
import { isNetwork, planAttributes, planFields, planOf, readPlan } from "./plan";

const NETWORK_FIGURES = {
  transport: msg("Play, step and timeline"),
  step: msg("One step of the method"),
  curve: msg("The learning curve"),
  champion: msg("The champion's game"),
};
const FIGURES = {
  ...NETWORK_FIGURES,
  weights: msg("The weights"),
  table: msg("The table of a generation"),
  members: msg("The games of a generation"),
};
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
  if (own.run !== undefined) throw refusal("This link needs a saved run that this browser does not have.");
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
  const difference = t(
    "A saved run is too long for a link. With the frame or the link, each reader's device repeats the training, for up to {amount}. To avoid that, upload the HTML file and show it in a frame.",
    { amount: spentInWords(run, run.budget) },
  );
  return { name, text, linked, difference };
}

function runField({ site, own, change }: EmbedChoices): unknown {
  const runs = site.players.entries.filter(isRun).map(({ id, name }): Option => [id, name]);
  const help =
    runs.length > 0
      ? t("The snippet includes the saved run that you choose.")
      : t("Your runs from the Train view will appear here.");
  const choose = (run: string) => change({ run: run || undefined });
  return choiceField(
    "embed-run",
    t("training::Run"),
    [["", t("Train on each reader's device")], ...runs],
    own.run ?? "",
    choose,
    help,
  );
}

function speedField({ change }: EmbedChoices, speed: string): unknown {
  const option = (speed: string): Option => [speed, speed === "max" ? t("As fast as possible") : speed];
  const options = [...new Set([...SPEEDS, speed])].map(option);
  return choiceField("embed-speed", t("Steps a second"), options, speed, (speed) => change({ speed }));
}

function warningsOf({ run }: SavedRun, shown: string[], speed: string): Message[] {
  if (run.stage !== "finished") return [msg("This run is unfinished, so each reader's device trains the rest.")];
  const replays = speed !== "max" || shown.some((name) => !["transport", "curve", "champion"].includes(name));
  return replays
    ? [
        msg(
          "A saved run has only the learning curve and the champion. To show the steps, each reader's device repeats the training.",
        ),
      ]
    : [];
}

export const trainer: EmbedKind = {
  storedAs: "Training",
  label: msg("kind::Training"),
  summary: msg("Shows an AI in training. Every reader sees the same training and the same result."),
  read(choices) {
    const { own, change } = choices;
    const saved = savedRun(choices);
    const plan = saved ? planOf(saved.run) : readPlan(own);
    const usual =
      USUAL[
        saved ? "saved" : isNetwork(plan) ? "network" : plan.trainer.name === "annealing" ? "proposals" : "generations"
      ];
    const offered = isNetwork(plan) ? NETWORK_FIGURES : FIGURES;
    const { figures: show = usual.show, speed = usual.speed } = own;
    const playback = playbackAttributes(choices);
    const shown = shownBy({ show, speed });
    const presentation = changed({ show: shown.join(" "), speed, ...textAttributes(own) }, playback);
    const trained = { ...planAttributes(plan), ...presentation };
    const onShow = (figures: string) => {
      if (figures === "none") throw refusal("Choose at least one of these.");
      change({ figures });
    };
    const form = () => {
      const { open = nothing, folded = nothing } = saved ? {} : planFields(choices, plan);
      return html`${runField(choices)} ${open}
        <div>
          ${fold(t("What the reader sees"), showFields(offered, shown, onShow))} ${textFold(choices)} ${folded}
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
