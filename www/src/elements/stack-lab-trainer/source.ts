// Reads which run a <stack-lab-trainer> shows: a new one from its attributes, or a saved one.

import catalog from "virtual:catalog";
import trainers from "virtual:trainers";
import type { Pool } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import { retrying } from "../../engine/retry";
import type { OpenedFile, Settings } from "../../engine/types";
import { msg, refusal, type Sayable } from "../../engine/words";
import { readPlayerFile } from "../../ui/read-text";
import { changed, isOn, refuse } from "../../ui/settings";
import { settingsOf } from "../common/attributes";
import { RUN_KEYS } from "../common/tags";
import { isFigure, trainerParts } from "../common/trainer-size";

const TRAINER_KEYS = trainers.flatMap(({ params }) => params.map(({ key }) => key));
const IDLE_KEYS = ["agent", "board", "held", "opening", "queue", "loop", "controls", "height", "width"];
const INLINE_RUN = ':scope > script:is([type="text/stacklab" i], [type="application/json" i])';
const PARTS = ["transport", "curve", "champion", "step", "weights", "table", "members"];
const SPEEDS = { least: 0.1, most: 1000 };

/** Two tags whose sources are equal show the same run. */
export interface RunSource {
  settings: Settings;
  src: string | null;
  /** The text of the file inside the tag. */
  inline: string | undefined;
}

export function sourceOf(tag: Element): RunSource {
  return {
    settings: settingsOf(tag, RUN_KEYS),
    src: tag.getAttribute("src"),
    inline: tag.querySelector(INLINE_RUN)?.textContent ?? undefined,
  };
}

/** Stops downloading as soon as the file is too large. */
async function download(src: string): Promise<Blob> {
  const response = await fetch(src).catch(() => {
    throw refusal(
      "the download failed. If the file is on another site, that site must allow it (CORS). You can also put the run inside the tag",
    );
  });
  if (!response.ok) throw refusal("the server answered {status}", { status: response.status });
  let size = 0;
  const limit = new TransformStream<Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > catalog.max_file_bytes) stream.terminate();
      else stream.enqueue(chunk);
    },
  });
  const file = await new Response(response.body?.pipeThrough(limit)).blob();
  if (size > catalog.max_file_bytes)
    throw refusal("the file is larger than {bytes} bytes", { bytes: catalog.max_file_bytes });
  return file;
}

export async function openSource({ settings, src, inline }: RunSource, pool: Pool): Promise<OpenedFile> {
  if (src === null && inline === undefined) {
    const clearing = "no-clear" in settings ? (isOn(settings["no-clear"]) ? "off" : "on") : settings.clearing;
    const plan = changed(settings, { spec: settings.trainer, trainer: undefined, clearing, "no-clear": undefined });
    return retrying(() => pool.call("newRun", plan));
  }
  try {
    const contents = inline ?? (await readPlayerFile(await download(src ?? "")));
    return await retrying(() =>
      typeof contents === "string" ? pool.call("openFile", contents) : pool.call("openModel", contents),
    );
  } catch (error) {
    const cause = causeOf(error);
    if (inline !== undefined) throw refusal("Cannot open the run inside the tag: {cause}", { cause });
    throw refusal("Cannot open {file}: {cause}", { file: JSON.stringify(src?.slice(0, 200)), cause });
  }
}

/** Warnings about attributes that look valid but have no effect. Unknown ones may belong to the host page. */
export function sourceWarnings(tag: Element): Sayable[] {
  const { src, inline } = sourceOf(tag);
  const isSaved = src !== null || inline !== undefined;
  return tag.getAttributeNames().flatMap((name) => {
    if (name === "src" && inline !== undefined)
      return msg("The attribute src has no effect, because the tag has a run inside it");
    if (isSaved && RUN_KEYS.includes(name))
      return msg("The attribute {name} has no effect, because the tag shows a saved run", { name });
    if (TRAINER_KEYS.includes(name)) {
      return msg(
        'The attribute {name} has no effect. Put it in the attribute trainer instead: trainer="NAME:{name}=…"',
        { name },
      );
    }
    return IDLE_KEYS.includes(name) ? msg("The attribute {name} has no effect", { name }) : [];
  });
}

/** Reads the attributes that say how the run is shown. Throws if one is refused. */
export function presentationOf(tag: Element) {
  const parts = trainerParts(tag);
  const unknown = parts.find((name) => !isFigure(name) && name !== "transport");
  if (unknown) refuse("show", msg("all, or any of {names}", { names: PARTS }), unknown);
  const speedText = tag.getAttribute("speed")?.normalize("NFKC").trim() ?? "max";
  const isFullSpeed = speedText.toLowerCase() === "max";
  const speed = isFullSpeed ? Infinity : Number(speedText);
  if (!isFullSpeed && !(speed >= SPEEDS.least && speed <= SPEEDS.most)) {
    refuse("speed", msg("max, or from {least} to {most} steps per second", SPEEDS), speedText);
  }
  const at = tag.getAttribute("at")?.normalize("NFKC").trim();
  if (at !== undefined && !/^[1-9]\d{0,9}$/.test(at)) refuse("at", msg("a step number of 1 or more"), at);
  return {
    figures: parts.filter(isFigure),
    hasTransport: parts.includes("transport"),
    speed,
    at: at === undefined ? undefined : Number(at),
    autoplays: isOn(tag.getAttribute("autoplay")),
  };
}

export type Presentation = ReturnType<typeof presentationOf>;
