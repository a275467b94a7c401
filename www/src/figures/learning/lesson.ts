// One step of a network's learning: a board, the best reply to each piece, their target, and the guess that moves to it.

import { svg, type TemplateResult } from "lit";
import type { BestReply, Lesson } from "../../engine/types";
import { t } from "../../engine/words";
import { WIDTH } from "../../ui/board/scene";
import { moveLabel } from "../../ui/format";
import { textTable } from "../../ui/table";
import { boardShape } from "../board";
import { replyInWords, riskInWords, worstReply } from "../risk/wording";
import { type Span, scale } from "./scales";
import { type Drawing, dots, HEIGHT, label, path, type StepContext } from "./shapes";

const GAP = 8;
const HEADING = 18;
const CAPTION = 16;
/** The boards take this much of the picture's height, and the scale of risk the rest. */
const BOARDS_HEIGHT = 196;
/** From this width on, the seven replies stand in one row. */
const ONE_ROW_FROM = 640;

/** A tall board is cut off a little above its stack. */
function rowsShown({ rows, board }: Lesson): number {
  return Math.min(rows, Math.max(10, board.length + 4));
}

function boardAndReplies(lesson: Lesson, width: number): TemplateResult {
  const { board, replies, guess } = lesson;
  const rows = rowsShown(lesson);
  const widthFor = (height: number) => (height * WIDTH) / rows;
  const main = Math.min(0.27 * width, widthFor(BOARDS_HEIGHT - HEADING - CAPTION - GAP));
  const [columns, lines] = width < ONE_ROW_FROM ? [4, 2] : [replies.length, 1];
  const left = main + 2 * GAP;
  const pitch = { x: (width - left + GAP) / columns, y: (BOARDS_HEIGHT - HEADING) / lines };
  const small = Math.min(pitch.x - GAP, widthFor(pitch.y - CAPTION - 4));
  const worst = worstReply(replies);
  const replyShape = (reply: BestReply, index: number) => {
    const [x, y] = [left + (index % columns) * pitch.x, HEADING + Math.floor(index / columns) * pitch.y];
    const active = reply.cells ? { piece: reply.piece, cells: reply.cells } : undefined;
    const style = `tiny middle ${reply === worst ? "plain" : ""}`;
    return svg`${boardShape({ rows, board, active }, { x, y, width: small })}
      ${label(small < 90 ? replyInWords(reply, true) : `${reply.piece}: ${replyInWords(reply, true)}`, x + small / 2, y + (small * rows) / WIDTH + 12, style)}`;
  };
  return svg`${label(t("1. A guess"), 0, 12, "strong")}${boardShape({ rows, board }, { x: 0, y: HEADING, width: main })}
    ${label(riskInWords(guess, main < 90), main / 2, HEADING + (main * rows) / WIDTH + 13, "middle plain")}
    ${label(t("2. The best move for each piece"), left, 12, "strong")}${replies.map(replyShape)}`;
}

/** The guess before and after the round, and the target, on a logarithmic scale that holds just those three. */
function correction({ guess, target, new_guess }: Lesson, width: number): TemplateResult {
  const risks = [guess, target, new_guess];
  const sides: Span = [16, width - 16];
  const x = scale([Math.min(...risks), Math.max(...risks)], sides, Math.log);
  const y = HEIGHT - 28;
  const inside = (risk: number) => (x(risk) > width / 2 ? "end" : "");
  const edge = (risk: number) => (x(risk) > width / 2 ? width : 0);
  const newPlace = Math.min(width - 75, Math.max(75, x(new_guess)));
  return svg`${label(t("3. The guess moves towards the target"), 0, BOARDS_HEIGHT + 16, "strong")}
    ${path(`M${sides[0]} ${y}H${sides[1]}`, "axis")}${path(`M${x(guess)} ${y}H${x(new_guess)}`, "accent line thick")}
    ${dots([[x(guess), y]], 4, "grey")}${path(`M${x(target)} ${y - 9}v18`, "warm line thick")}
    <g class="moving" style="--from: ${x(guess) - x(new_guess)}px">${dots([[x(new_guess), y]], 6, "accent")}</g>
    ${label(t("new guess: {risk}", { risk: riskInWords(new_guess) }), newPlace, y - 14, "middle plain")}
    ${label(t("guess: {risk}", { risk: riskInWords(guess) }), edge(guess), y + 23, inside(guess))}
    ${label(t("target: {risk}", { risk: riskInWords(target) }), guess === target ? width : width - edge(guess), y + 23, inside(guess) ? "plain" : "end plain")}`;
}

export function lessonFigure({ run, step, width }: StepContext, lesson: Lesson): Drawing {
  const { replies, guess, target, new_guess, boards } = lesson;
  const replyRow = (reply: BestReply) => [
    reply.cells ? moveLabel({ piece: reply.piece, cells: reply.cells }) : reply.piece,
    replyInWords(reply),
  ];
  return {
    title: t("One lesson from step {number}", { number: step.number }),
    width,
    shapes: svg`${boardAndReplies(lesson, width)}${correction(lesson, width)}`,
    note: t(
      "Each number is the network's guess at the risk of losing. The target is the mean of the seven moves × {discount}. This is one of {boards} boards learnt together.",
      { discount: run.trainer.values.discount, boards },
    ),
    textForm: textTable(
      [t("lesson::Item"), t("Risk")],
      [
        [t("The guess"), riskInWords(guess)],
        ...replies.map(replyRow),
        [t("The target"), riskInWords(target)],
        [t("The new guess"), riskInWords(new_guess)],
      ],
    ),
  };
}
