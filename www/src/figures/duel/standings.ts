// The scores of a duel's two players as bars, on the page and on an exported slide.

import { html, svg, type TemplateResult } from "lit";
import { t } from "../../engine/words";
import { SKY, WIDTH } from "../../ui/board/scene";
import { count, textWidth } from "../../ui/format";
import { picture } from "../frame";
import { type GameScene, gameLayout, gameShape } from "../game";

export const LETTERS = ["A", "B"];

export interface DuelSide {
  name: string;
  value: number;
  scene: GameScene;
}

export interface BarScale {
  name: string;
  /** The value of a full bar, if there is a highest possible value. */
  limit?: number;
}

const SHORTEST_SCALE = 10;
const SLIDE = { barsWidth: 250, height: 346, boardsHeight: 310, boardWidth: 170, gap: 20, nameWidth: 32 };

/** Each bar's length, from 0 to 1. The scale doubles when a bar is full, so that the longest bar visibly grows too. */
function shares(sides: DuelSide[], { limit }: BarScale): number[] {
  const most = Math.max(SHORTEST_SCALE, ...sides.map(({ value }) => value));
  const full = limit ?? SHORTEST_SCALE * 2 ** Math.ceil(Math.log2(most / SHORTEST_SCALE));
  return sides.map(({ value }) => value / full);
}

export function standings(sides: DuelSide[], scale: BarScale): TemplateResult {
  const lengths = shares(sides, scale);
  const bar = ({ name, value }: DuelSide, side: number) => html`<div class="standing side-${side}">
    <dt><b class="letter">${LETTERS[side]}</b><span class="unseen">${name}</span></dt>
    <dd>
      <div class="track"><div .style=${`width: ${100 * (lengths[side] ?? 0)}%`}></div></div>
      <b>${count(value)}</b>
    </dd>
  </div>`;
  return html`<div>
    <p class="hint measure">${scale.name}</p>
    <dl>${sides.map(bar)}</dl>
  </div>`;
}

/** Where a slide has its boards, which both have the rules of `scene`, and its bars. */
export function slideLayout(scene: GameScene) {
  const { barsWidth, height, boardsHeight, boardWidth, gap } = SLIDE;
  const layout = gameLayout(scene);
  const cell = Math.min(boardWidth / WIDTH, boardsHeight / layout.height);
  const barsLeft = 2 * (layout.width * cell + gap) + gap / 2;
  const size: [number, number] = [barsLeft + barsWidth, height];
  return { rows: scene.rows, layout, cell, top: (boardsHeight - cell * layout.height) / 2, barsLeft, size };
}

/** A name that fits over its bar. */
function shortened(name: string): string {
  if (textWidth(name) <= SLIDE.nameWidth) return name;
  const letters = [...name].slice(0, SLIDE.nameWidth);
  while (textWidth(letters.join("")) > SLIDE.nameWidth - 1) letters.pop();
  return `${letters.join("")}…`;
}

/** The whole duel as one picture. The page draws it with canvases and HTML, which a file cannot hold. */
export function duelSlide(sides: DuelSide[], scale: BarScale, comment: string): TemplateResult {
  const { barsWidth: track, boardsHeight, gap } = SLIDE;
  const { rows, layout, cell, top, barsLeft, size } = slideLayout(sides[0]?.scene ?? { rows: 0, board: [] });
  const [width, height] = size;
  const lengths = shares(sides, scale);
  const side = ({ name, value, scene }: DuelSide, index: number) => {
    const x = index * (layout.width * cell + gap);
    const y = boardsHeight / 2 - 10 + 58 * index;
    return svg`<g class="side-${index}">
      <g transform="translate(${x} ${top}) scale(${cell})">${gameShape(scene)}</g>
      <text class="slide-letter" x=${x + (layout.left + WIDTH / 2) * cell} y=${top + (rows + SKY) * cell + 15}>${LETTERS[index]}</text>
      <text x=${barsLeft} y=${y}>${LETTERS[index]}: ${shortened(name)}</text>
      <rect x=${barsLeft} y=${y + 8} width=${track - 60} height="16" rx="3" fill="var(--surface)" />
      <rect x=${barsLeft} y=${y + 8} width=${(track - 60) * (lengths[index] ?? 0)} height="16" rx="3" fill="var(--side)" />
      <text class="slide-value" x=${width} y=${y + 21}>${count(value)}</text>
    </g>`;
  };
  const shapes = svg`<g class="slide">
    <text class="slide-title" x=${barsLeft} y=${boardsHeight / 2 - 44}>${scale.name}</text>
    ${sides.map(side)}
    <text class="slide-comment" y=${height - 4}>${comment}</text>
  </g>`;
  return picture(t("Both boards"), [width, height], shapes);
}
