// The figures beside a game's board in a clip: its tree, the formula and the networks.

import { withObject } from "../../engine/retry";
import type { Understood } from "../../engine/settings";
import type { Picture, WatchedView } from "../../engine/types";
import { type Sayable, t, words } from "../../engine/words";
import type { Box } from "../../figures/export";
import { picture } from "../../figures/frame";
import { REST_MS, STEP_MS } from "../../figures/hamming/animation";
import { Decision } from "../../figures/hamming/decision";
import { diagram } from "../../figures/hamming/diagram";
import hammingStyles from "../../figures/hamming/hamming.css";
import { heatOf, riskShapes, TITLE } from "../../figures/risk/map";
import riskStyles from "../../figures/risk/risk.css";
import { formulaPicture } from "../../figures/search/formula";
import { type Layout, layOut } from "../../figures/search/layout";
import { planScene } from "../../figures/search/line";
import searchStyles from "../../figures/search/search.css";
import { treePicture } from "../../figures/search/tree";
import { growing, whole } from "../../figures/search/tree-frame";
import { describeFormula, describeTree } from "../../figures/search/words";
import type { Scene } from "../../ui/board/scene";
import { decide } from "../stack-lab/network/figure";
import { riskCaption, riskMapOf } from "../stack-lab/risk/figure";
import { GROWTH } from "../stack-lab/search/figures";
import { type GameTrack, piecesOf, recordAt } from "./game-track";
import { CAPTION_HEIGHT, type Panel, type Take, TITLE_HEIGHT } from "./storyboard";

export interface GameFigures {
  styles: string;
  /** The panels for the turn that the track has reached, and what they put on its board. */
  at(seconds: number, position: number): Promise<{ panels: Panel[]; overlay?: Partial<Scene> }>;
}

export interface FigureSetup {
  track: GameTrack;
  understanding: Understood;
  speed: number;
  /** The place of each figure, by its word in `show`. */
  boxes: Record<string, Box | undefined>;
  take: Take;
  /** A figure's title and caption, as the tag's attributes leave them. */
  lettering(name: string, title: string, caption: string): Pick<Panel, "title" | "caption">;
}

/** Each stage of a growing tree changes most of its pixels, so a few stages keep a GIF small. */
const GROWTH_STAGES = 3;

const sheetOf = ({ width, height }: Box): [number, number] => [width, height - TITLE_HEIGHT - CAPTION_HEIGHT];

/** Repeats the search of the turn that the track has reached. */
function search({ track, understanding, take }: FigureSetup): Promise<Picture | null> {
  const open = () => understanding.pool.open("Watch", recordAt(understanding, track.turn, track.mover));
  return withObject(open, async (watch) => {
    await watch.call("beginReplay", piecesOf(track.turn));
    while (!(await watch.call("advanceReplay", Infinity))) take.signal.throwIfAborted();
    return watch.call("picture");
  });
}

export function searchFigures(setup: FigureSetup): GameFigures {
  const { track, speed, boxes, take, lettering } = setup;
  const growthMs = Math.min(GROWTH.longestMs, (1000 * GROWTH.share) / speed);
  let drawn: { turn: WatchedView; found: Picture | null; layout: Layout | undefined; grows: boolean } | undefined;
  let last: { found: Picture | null; grown: number; panels: Panel[] } | undefined;
  const at = async (_: number, position: number) => {
    const { turn } = track;
    // The last tree stays up when the game has no move left to decide.
    if (turn !== drawn?.turn && (!drawn || !turn.game.ending)) {
      const found = turn.game.piece ? await search(setup) : null;
      take.useLanguage();
      const layout = found && boxes.tree ? layOut(found, sheetOf(boxes.tree), false) : undefined;
      // The first tree is whole, so that the first frame can stand for the clip.
      drawn = { turn, found, layout, grows: drawn !== undefined && growthMs >= GROWTH.leastMs };
    }
    take.useLanguage();
    const { found, layout, grows } = drawn;
    const elapsedMs = (1000 * (position - piecesOf(drawn.turn))) / speed;
    const stages = Math.min(GROWTH_STAGES, Math.ceil(growthMs / GROWTH.leastMs));
    const grown = grows ? Math.min(1, (1 + Math.floor((stages * elapsedMs) / growthMs)) / (stages + 1)) : 1;
    const overlay = layout && turn === drawn.turn ? planScene(whole(layout).line) : {};
    if (last && last.found === found && last.grown === grown) return { panels: last.panels, overlay };
    const formula = found?.formula?.bars.length ? found.formula : undefined;
    const absence = turn.game.ending ? t("There is no move left.") : t("This AI does not use this kind of search.");
    const panels: Panel[] = [];
    if (boxes.tree) {
      const isDrawn = layout && layout.moves.length > 0;
      const frame = isDrawn && (grown < 1 ? growing(layout, grown) : whole(layout));
      const content = isDrawn && frame && treePicture(layout, frame, undefined, formula);
      const caption = isDrawn ? describeTree(layout.picture) : absence;
      panels.push({ box: boxes.tree, content, ...lettering("tree", t("The search tree"), caption) });
    }
    if (boxes.formula) {
      const content = found && formula && formulaPicture(found, formula, sheetOf(boxes.formula), found.next ?? 0);
      const caption = formula ? describeFormula(formula) : absence;
      panels.push({ box: boxes.formula, content, ...lettering("formula", t("The UCT formula"), caption) });
    }
    last = { found, grown, panels };
    return { panels, overlay };
  };
  return { styles: searchStyles, at };
}

/** As on the page, the picture finishes one decision and then takes the newest. A still picture shows the winner. */
export function networkFigure(
  { track, understanding, boxes, take, lettering }: FigureSetup,
  isStill: boolean,
): GameFigures {
  const box = boxes.network as Box;
  let shown: { answer: Decision | Sayable; since: number; until: number } | undefined;
  const at = async (seconds: number) => {
    const now = 1000 * seconds;
    if (!shown || (now >= shown.until && !track.turn.game.ending)) {
      const answer = await decide(understanding, recordAt(understanding, track.turn, track.mover));
      const steps = answer instanceof Decision ? answer.lastStep : 0;
      shown = { answer, since: now, until: now + steps * STEP_MS + REST_MS };
    }
    const { answer: decision, since } = shown;
    take.useLanguage();
    if (!(decision instanceof Decision)) {
      return { panels: [{ box, content: "", ...lettering("network", t("Hamming network"), words(decision)) }] };
    }
    const step = Math.min(decision.lastStep, isStill ? Infinity : Math.floor((now - since) / STEP_MS));
    const shapes = diagram({ decision, state: decision.at(step), pointed: undefined, point: () => {} }, sheetOf(box));
    const title = t("Hamming network, piece {number}", { number: decision.pieces + 1 });
    return {
      panels: [
        {
          box,
          content: picture(title, sheetOf(box), shapes),
          ...lettering("network", title, words(decision.sentence(step))),
        },
      ],
    };
  };
  return { styles: hammingStyles, at };
}

export function riskFigure({ track, understanding, boxes, take, lettering }: FigureSetup): GameFigures {
  const box = boxes.risk as Box;
  let shown: { turn: WatchedView; panels: Panel[]; overlay: Partial<Scene> } | undefined;
  const at = async () => {
    const { turn } = track;
    if (shown?.turn === turn) return shown;
    const map = await riskMapOf(recordAt(understanding, turn, track.mover));
    take.useLanguage();
    const title = words(TITLE);
    const content = picture(title, sheetOf(box), riskShapes(map, sheetOf(box)));
    const panels = [{ box, content, ...lettering("risk", title, words(riskCaption(map, understanding))) }];
    shown = { turn, panels, overlay: { heat: heatOf(map) } };
    return shown;
  };
  return { styles: riskStyles, at };
}
