// Repeats the experiment of the Hamming network's paper with the public script API, and plots it beside the paper's figures.

import { causeOf } from "../../src/engine/protocol";
import { t, whole } from "../../src/engine/words";
import { MEASURES, sum } from "./hamming-measures.js";

const BOARDS = 1000;
const BOARDS_PER_POINT = 25;
/** The plot, in the units of its SVG. Its upright axis reaches `span` above and below the paper's figure. */
const PLOT = { width: 320, height: 180, left: 34, right: 20, top: 8, bottom: 36, span: 2.5 };

function titleOf({ name }) {
  return name === "holes" ? t("Holes in a full board") : t("Rows with holes in a full board");
}

/** The mean of some counts, with its 95% interval by the normal approximation. */
function estimate(counts) {
  const boards = counts.length;
  const mean = sum(counts) / boards;
  const margin = 1.96 * Math.sqrt(sum(counts.map((count) => (count - mean) ** 2)) / (boards - 1) / boards);
  return { boards, mean, low: mean - margin, high: mean + margin };
}

function plot(measure, estimates) {
  const { paper } = measure;
  const { width, height, left, right, top, bottom, span } = PLOT;
  const x = (boards) => left + ((width - left - right) * boards) / BOARDS;
  const y = (value) => top + (height - top - bottom) * Math.min(1, Math.max(0, (paper + span - value) / (2 * span)));
  const line = (key) => estimates.map((point) => `${x(point.boards)},${y(point[key])}`);
  const level = (value, style) => `<path class="${style}" d="M${x(0)} ${y(value)}H${x(BOARDS)}" />`;
  const valueTick = (value) =>
    `${level(value, "grid")}<text x="${left - 6}" y="${y(value) + 4}" text-anchor="end">${value}</text>`;
  const boardsTick = (boards) =>
    `<text x="${x(boards)}" y="${height - 20}" text-anchor="middle">${whole(boards)}</text>`;
  const label = t("{title}: the average as more boards are stacked", { title: titleOf(measure) });
  return `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${label}">
    ${[-2, -1, 0, 1, 2].map((offset) => valueTick(Math.round(paper) + offset)).join("")}
    ${[0, BOARDS / 2, BOARDS].map(boardsTick).join("")}
    <text x="${x(BOARDS / 2)}" y="${height - 4}" text-anchor="middle">${t("boards stacked")}</text>
    <polygon points="${[...line("high"), ...line("low").reverse()].join(" ")}" />
    ${level(paper, "paper")}
    <polyline points="${line("mean").join(" ")}" />
  </svg>`;
}

function finding({ paper }, last) {
  if (!last) return t("The paper reports {paper}.", { paper });
  const [mean, low, high] = [last.mean, last.low, last.high].map((value) => value.toFixed(2));
  const figures = { mean, boards: last.boards, low, high, paper };
  return t(
    "The mean is {mean} over {boards} boards (95% interval {low} to {high}). The paper reports {paper}.",
    figures,
  );
}

function draw(holder, boards) {
  const panel = (measure) => {
    const counts = boards.map(measure.count);
    const estimates = Array.from({ length: counts.length / BOARDS_PER_POINT }, (_, index) =>
      estimate(counts.slice(0, (index + 1) * BOARDS_PER_POINT)),
    );
    return `<div><b>${titleOf(measure)}</b>${plot(measure, estimates)}
      <p class="finding">${finding(measure, estimates.at(-1))}</p></div>`;
  };
  holder.innerHTML = MEASURES.map(panel).join("");
}

async function stackBoard(seed) {
  return (await Stacklab.play({ agent: "hamming", clearing: "off", seed })).board;
}

/** Brings the article's figure to life. It is hidden until then, since it is of no use without JavaScript. */
export function setUpExperiment(figure) {
  const [button, holder, alert] = ["button", ".plots", "[role=alert]"].map((name) => figure.querySelector(name));
  draw(holder, []);
  figure.hidden = false;
  button.addEventListener("click", async () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    button.setAttribute("aria-disabled", "true");
    alert.hidden = true;
    try {
      const boards = [];
      while (boards.length < BOARDS) {
        const seeds = Array.from({ length: BOARDS_PER_POINT }, (_, index) => boards.length + index + 1);
        boards.push(...(await Promise.all(seeds.map(stackBoard))));
        draw(holder, boards);
      }
    } catch (error) {
      alert.textContent = t("The boards could not be stacked: {cause}", { cause: causeOf(error) });
      alert.hidden = false;
    }
    button.removeAttribute("aria-disabled");
  });
}
