// Reads which run a <stack-lab-trainer> shows: a new one from its attributes, or a saved one.

import catalog from "virtual:catalog";
import trainers from "virtual:trainers";
import type { Pool } from "../../engine/pool";
import { messageOf } from "../../engine/protocol";
import { retrying } from "../../engine/retry";
import type { OpenedFile, Settings } from "../../engine/types";
import { readPlayerFile } from "../../ui/read-text";
import { changed, isOn, refuse } from "../../ui/settings";
import { settingsOf } from "../common/attributes";
import { RUN_KEYS } from "../common/tags";
import { isFigure, trainerParts } from "../common/trainer-size";

const TRAINER_KEYS = trainers.flatMap(({ params }) => params.map(({ key }) => key));
const IDLE_KEYS = ["agent", "board", "held", "opening", "queue", "loop", "controls", "height", "width"];
const INLINE_RUN = ':scope > script:is([type="text/stacklab" i], [type="application/json" i])';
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
    throw new Error("it could not be fetched. Another site must allow that, or the run can go inside the tag");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let size = 0;
  const limit = new TransformStream<Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > catalog.max_file_bytes) stream.terminate();
      else stream.enqueue(chunk);
    },
  });
  const file = await new Response(response.body?.pipeThrough(limit)).blob();
  if (size > catalog.max_file_bytes) throw new Error(`a file may be at most ${catalog.max_file_bytes} bytes long`);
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
    const where = inline === undefined ? JSON.stringify(src?.slice(0, 200)) : "the run inside the tag";
    throw new Error(`Cannot open ${where}: ${messageOf(error)}`);
  }
}

/** Warnings about attributes that look valid but have no effect. Unknown ones may belong to the host page. */
export function sourceWarnings(tag: Element): string[] {
  const { src, inline } = sourceOf(tag);
  const isSaved = src !== null || inline !== undefined;
  return tag.getAttributeNames().flatMap((name) => {
    if (name === "src" && inline !== undefined) return "The attribute src has no effect beside a run inside the tag";
    if (isSaved && RUN_KEYS.includes(name)) return `The attribute ${name} has no effect beside a saved run`;
    if (TRAINER_KEYS.includes(name)) {
      return `The attribute ${name} has no effect; set it in trainer, as trainer="NAME:${name}=…"`;
    }
    return IDLE_KEYS.includes(name) ? `The attribute ${name} has no effect` : [];
  });
}

/** Reads the attributes that say how the run is shown. Throws if one is refused. */
export function presentationOf(tag: Element) {
  const parts = trainerParts(tag);
  const unknown = parts.find((name) => !isFigure(name) && name !== "transport");
  if (unknown) refuse("show", "all, or any of transport, curve, champion, step, weights, table and members", unknown);
  const speedText = tag.getAttribute("speed")?.trim() ?? "max";
  const isFullSpeed = speedText.toLowerCase() === "max";
  const speed = isFullSpeed ? Infinity : Number(speedText);
  if (!isFullSpeed && !(speed >= SPEEDS.least && speed <= SPEEDS.most)) {
    refuse("speed", `max, or from ${SPEEDS.least} to ${SPEEDS.most} steps a second`, speedText);
  }
  const at = tag.getAttribute("at")?.trim();
  if (at !== undefined && !/^[1-9]\d{0,9}$/.test(at)) refuse("at", "the number of a step, from 1", at);
  return {
    figures: parts.filter(isFigure),
    hasTransport: parts.includes("transport"),
    speed,
    at: at === undefined ? undefined : Number(at),
    autoplays: isOn(tag.getAttribute("autoplay")),
  };
}

export type Presentation = ReturnType<typeof presentationOf>;
