// The storyboard of a training run. A copy of the run takes the steps, so the figure's own stays where it is.

import { partPool } from "../../engine/parts";
import { withDetail } from "../../engine/protocol";
import { refusal, words } from "../../engine/words";
import { authorText } from "../../figures/author-text";
import { picture } from "../../figures/frame";
import { curve } from "../../figures/learning/curve";
import learningStyles from "../../figures/learning/learning.css";
import { lineUp } from "../../figures/learning/line-up";
import { type Drawing, HEIGHT, SHORT_HEIGHT, sheet } from "../../figures/learning/shapes";
import { stepFigure } from "../../figures/learning/steps";
import { TRAINER_ENGINE } from "../common/parts";
import type { FigureName } from "../common/trainer-size";
import { championLineup, membersLineup } from "../stack-lab-trainer/lineups";
import { RunPlayback, TOUR } from "../stack-lab-trainer/run-playback";
import { LineupTrack } from "./lineup-track";
import {
  CAPTION_HEIGHT,
  closeAfter,
  firstStep,
  type Panel,
  type Storyboard,
  type Take,
  TITLE_HEIGHT,
} from "./storyboard";
import type { RunSubject } from "./subject";

const COLUMN = 380;
const GAP = 24;
const ROW = HEIGHT + TITLE_HEIGHT;

/** Goes to a step, and settles when its pictures and its part of the curve are there. */
function reach(copy: RunPlayback, number: number, failed: Promise<never>): Promise<void> {
  const arrived = new Promise<void>((resolve, reject) => {
    const check = () => {
      const isTrained = !copy.isTraining || (copy.file.run?.step ?? 0) >= number;
      if (!copy.failure && (!isTrained || copy.lacksStep)) return;
      copy.removeEventListener("change", check);
      if (copy.failure) reject(withDetail(words(copy.failure), copy.failure));
      else resolve();
    };
    copy.seek(number);
    copy.addEventListener("change", check);
    check();
  });
  return Promise.race([arrived, failed]);
}

/** Steps a second. At full speed, the whole run would take as long as a replay does on the page. */
function speedOf({ speed }: RunPlayback, { file: { run } }: RunPlayback): number {
  if (speed < Infinity) return speed;
  return Math.max(TOUR.leastSpeed, run?.progress ? run.step / run.progress / TOUR.seconds : 0);
}

function panelOf(drawing: Drawing | undefined): Omit<Panel, "box"> {
  return { title: drawing?.title ?? "", content: drawing && sheet(drawing) };
}

export async function runStoryboard(
  tag: Element,
  { shown, figures: asked, at }: RunSubject,
  take: Take,
): Promise<Storyboard> {
  const { file, position, history } = shown;
  const figures: readonly FigureName[] = file.run ? asked : ["champion"];
  if (figures.length === 0) throw refusal("There is nothing to draw, because the attribute show names no figure.");
  const pool = await partPool(TRAINER_ENGINE);
  const copy = new RunPlayback(file);
  for (const step of history.upTo(Infinity)) copy.history.add(step);
  copy.visibility = { isVisible: true, wantsSteps: true };
  closeAfter(take, copy);
  const isFinished = !file.run || file.run.stage === "finished";
  const failed = new Promise<never>((_, reject) => {
    take.signal.addEventListener("abort", () => reject(take.signal.reason));
    if (!isFinished) copy.train(pool).catch(reject);
  });
  failed.catch(() => {});

  const now = Math.max(1, at ?? position);
  const isAtEnd = isFinished && now >= copy.length;
  // The length of a new run is not known until it has taken a step.
  if (!isFinished) await reach(copy, Math.max(1, copy.length), failed);
  const speed = speedOf(shown, copy);
  // Like Play, a clip of a run that stands at its end starts from its first step.
  const replays = isAtEnd && take.start >= 0 && take.seconds > 0;
  const first = firstStep(replays ? 1 : now, 1, speed, isAtEnd, take.start);

  const lineups = { champion: new LineupTrack(pool, take), members: new LineupTrack(pool, take) };
  const figure = async (name: FigureName, width: number, seconds: number): Promise<Omit<Panel, "box">> => {
    const { file, step, position, length } = copy;
    const playhead = { file, step, position, length, isPlaying: true };
    const { run } = file;
    if (name === "champion" || name === "members" || !run) {
      const offered = name === "members" && run ? membersLineup(playhead, run) : championLineup(playhead);
      const { lineup, pictures } = await lineups[name === "members" ? name : "champion"].at(seconds, offered);
      take.useLanguage();
      const { title } = lineup.text();
      return { title, content: picture(title, [width, SHORT_HEIGHT], lineUp(pictures, width)) };
    }
    take.useLanguage();
    if (name === "curve") return panelOf(curve(run, width, position < length ? step?.pieces : undefined, () => []));
    const past = copy.history.upTo(position);
    return panelOf(step && stepFigure(name, { run, step, past, width, choices: {}, choose: () => {} }));
  };
  // The figures' own notes are too long for a clip, so only an author's caption is drawn.
  const caption = authorText(tag, "caption", "", true);
  const captionHeight = caption ? CAPTION_HEIGHT : 0;
  // With an odd number of figures, the first takes a whole row.
  const skipped = figures.length % 2;
  const whole = figures.length === 1 ? 1.5 * COLUMN : 2 * COLUMN + GAP;
  const boxOf = (index: number) => ({
    x: index < skipped ? 0 : ((index + skipped) % 2) * (COLUMN + GAP),
    y: Math.floor((index + skipped) / 2) * (ROW + GAP) + (index + skipped < 2 ? 0 : captionHeight),
    width: index < skipped ? whole : COLUMN,
    height: ROW + (index === 0 ? captionHeight : 0),
  });
  return {
    size: [whole, Math.ceil(figures.length / 2) * (ROW + GAP) - GAP + captionHeight],
    styles: learningStyles,
    async panelsAt(seconds) {
      if (file.run) await reach(copy, Math.floor(first + seconds * speed), failed);
      const panels = figures.map(async (name, index) => {
        const box = boxOf(index);
        const { title = "", content } = await figure(name, box.width, seconds);
        const isFirst = index === 0;
        return { box, content, title: authorText(tag, "title", title, isFirst), caption: isFirst ? caption : "" };
      });
      return Promise.all(panels);
    },
  };
}
