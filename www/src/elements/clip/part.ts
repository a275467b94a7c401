// The part that makes a clip or a still picture of any figure. Frames are drawn from the record, never filmed.

import { loadCode, partFile } from "../../engine/files";
import { languageOf, loadLanguage, useLanguageOf } from "../../engine/language";
import { detailOf, messageOf, withDetail } from "../../engine/protocol";
import { refusal } from "../../engine/words";
import { gameStoryboard, playedStoryboard } from "./game";
import { gifEncoder } from "./gif";
import { checkedOptions } from "./options";
import { runStoryboard } from "./run";
import { Stage } from "./stage";
import { closeAfter, type Storyboard, type Take } from "./storyboard";
import type { ClipOptions, StillOptions, Subject } from "./subject";
import { duelStoryboard, matchStoryboard } from "./two-players";
import type { videoEncoder } from "./video/part";

const FRAME_RATES = { gif: 20, video: 30 };

function storyboardOf(figure: HTMLElement, subject: Subject, take: Take): Promise<Storyboard> {
  switch (subject.kind) {
    case "game":
      return gameStoryboard(figure, subject, take);
    case "played":
      return playedStoryboard(subject, take);
    case "duel":
      return duelStoryboard(subject, take);
    case "match":
      return matchStoryboard(subject, take);
    case "run":
      return runStoryboard(figure, subject, take);
    default:
      throw refusal("This figure did not load, so it cannot make a clip.");
  }
}

/** Does `work` in the figure's language. That holds for its error too, and even if the figure's `lang` changes meanwhile. */
async function inLanguageOf(figure: HTMLElement, work: (speaker: Element) => Promise<Blob>): Promise<Blob> {
  const speaker = Object.assign(document.createElement("div"), { lang: languageOf(figure) });
  await loadLanguage(speaker.lang);
  try {
    return await work(speaker);
  } catch (error) {
    useLanguageOf(speaker);
    throw detailOf(error) ? withDetail(messageOf(error), detailOf(error)) : error;
  }
}

/** Does `work` with a stage, and then releases every worker that the figure's copy held. */
async function onStage(
  figure: HTMLElement,
  subject: Subject,
  { start, seconds, width, signal, speaker }: Omit<Take, "useLanguage"> & { width: number; speaker: Element },
  work: (stage: Stage, take: Take) => Promise<Blob>,
): Promise<Blob> {
  signal.throwIfAborted();
  const done = new AbortController();
  signal.addEventListener("abort", () => done.abort(), { signal: done.signal });
  const take = { start, seconds, signal: done.signal, useLanguage: () => useLanguageOf(speaker) };
  try {
    const stage = new Stage(figure, await storyboardOf(figure, subject, take), width, speaker);
    closeAfter(take, stage);
    return await work(stage, take);
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    done.abort();
  }
}

/** Lets the page handle its events. Unlike a timer, a message is not slowed down in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((onmessage) => Object.assign(port1, { onmessage })).finally(() => port1.close());
}

async function movingPicture(
  figure: HTMLElement,
  speaker: Element,
  subject: Subject,
  given?: ClipOptions,
): Promise<Blob> {
  const options = checkedOptions(given);
  const isVideo = options.format === "video";
  const rate = FRAME_RATES[isVideo ? "video" : "gif"];
  const video = isVideo && (await loadCode<{ videoEncoder: typeof videoEncoder }>(partFile("video")));
  // H.264 needs an even width.
  const width = isVideo ? options.width + (options.width % 2) : options.width;
  return onStage(figure, subject, { ...options, width, speaker }, async (stage, take) => {
    const encoder = video ? await video.videoEncoder(stage.context.canvas, rate) : gifEncoder(stage, rate);
    closeAfter(take, encoder);
    const frames = Math.round(options.seconds * rate);
    for (let frame = 0; frame < frames; frame++) {
      await stage.draw(frame / rate);
      await encoder.add();
      options.onProgress((frame + 1) / frames);
      await nextTask();
      take.signal.throwIfAborted();
    }
    return encoder.finish();
  });
}

async function oneFrame(
  figure: HTMLElement,
  speaker: Element,
  subject: Subject,
  { type, ...given }: StillOptions = {},
) {
  return onStage(figure, subject, { ...checkedOptions(given), seconds: 0, speaker }, async (stage) => {
    await stage.draw(0);
    if (type === "gif") {
      const encoder = gifEncoder(stage, 1);
      await encoder.add();
      return encoder.finish();
    }
    const picture = await new Promise<Blob | null>((resolve) => stage.context.canvas.toBlob(resolve));
    if (!picture) throw refusal("This browser cannot save the picture.");
    return picture;
  });
}

export function clip(figure: HTMLElement, subject: Subject, options?: ClipOptions): Promise<Blob> {
  return inLanguageOf(figure, (speaker) => movingPicture(figure, speaker, subject, options));
}

/** One frame, as a PNG or as a smaller GIF. */
export function still(figure: HTMLElement, subject: Subject, options?: StillOptions): Promise<Blob> {
  return inLanguageOf(figure, (speaker) => oneFrame(figure, speaker, subject, options));
}
