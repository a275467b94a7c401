// The ranked table of moves.

import { html, nothing, type TemplateResult } from "lit";
import type { Candidate, Explanation } from "../../../engine/types";
import { poseIcon } from "../../../ui/board/thumbnails";
import { columns, figure, fixed, moveLabel, whole } from "../../../ui/format";
import { tableHead } from "../../../ui/table";
import type { Inspector } from "./inspector";

const SHOWN = 5;

interface Column {
  title: string;
  help: string;
  cell(candidate: Candidate): unknown;
}

/** A number on a bar that is `share` of the cell wide. */
function bar(text: string, share: number): TemplateResult {
  return html`<span class="bar" .style=${`--share: ${100 * share}%`}>${text}</span>`;
}

function columnsFor({ candidates, search, hamming }: Explanation, plans: boolean): Column[] {
  const all: Column[] = [];
  const isBeam = plans && candidates.every(({ bonus }) => bonus === undefined);
  const risks = candidates.flatMap(({ log_risk }) => log_risk ?? []);
  if (risks.length > 0) {
    const cell = ({ log_risk = 0 }: Candidate) => {
      const ratio = Math.exp(log_risk - Math.min(...risks));
      return ratio < 1e4 ? `×${figure(ratio)}` : ">×9,999";
    };
    all.push({ title: "Risk", help: "of losing, against the safest-looking move", cell });
  }
  if (!search || risks.length === 0) {
    const plain = hamming ? "the layer's output S" : plans ? "the network's first view of it" : "the weighted sum";
    const help = risks.length > 0 ? "minus the log of the risk" : plain;
    all.push({ title: "Score", help, cell: ({ score }) => fixed(score) });
  }
  if (search) {
    const most = Math.max(1, ...candidates.map(({ visits = 0 }) => visits));
    const share = ({ visits = 0 }: Candidate) => bar(whole(visits), visits / most);
    const value: Column = { title: "Value", help: "how good it has proved", cell: ({ value }) => fixed(value) };
    const bonus: Column = {
      title: "Bonus",
      help: "for being little tried, times C",
      cell: ({ bonus }) => fixed(bonus),
    };
    if (isBeam) all.push({ title: "Kept", help: "positions in the beam that follow from it", cell: share }, value);
    else all.push({ title: "Visits", help: "iterations spent on it", cell: share }, value, bonus);
  }
  return all;
}

export function candidateTable(inspector: Inspector, explanation: Explanation): TemplateResult {
  const ranked = [...explanation.candidates.entries()].sort(([, a], [, b]) => a.rank - b.rank);
  const shown = columnsFor(explanation, Boolean(inspector.insight?.planned_lines.length));
  const row = ([index, candidate]: [number, Candidate]) => {
    const point = (pointed: number | undefined) => () => inspector.look({ pointed });
    const classes = `${index === inspector.focus ? "focus" : ""} ${candidate.considered ? "" : "passed-over"}`;
    return html`<tr class=${classes} @pointerenter=${point(index)} @pointerleave=${point(undefined)}
      @click=${() => inspector.look({ picked: index })}>
      <th scope="row">
        <button class="plain" title=${moveLabel(candidate)} aria-pressed=${index === inspector.picked}
          @focus=${point(index)} @blur=${point(undefined)}>
          <b>${candidate.rank}</b> ${poseIcon(candidate)} <span class="unseen">${candidate.piece} in columns</span>
          ${columns(candidate.cells)}${candidate.hold ? html` <span class="uses-hold">hold</span>` : ""}
        </button>
      </th>
      ${shown.map(({ cell }) => html`<td>${cell(candidate)}</td>`)}
    </tr>`;
  };
  const isRandom = ranked.every(([, { score, contributions }]) => score === 0 && !contributions);
  const legend = inspector.insight?.terms?.[0]
    ? "Score: what the code gave it."
    : isRandom
      ? "This agent has no reasons: every move is as likely as the next."
      : shown.map(({ title, help }) => `${title}: ${help}.`).join(" ");
  const toggle = () => inspector.look({ showsAll: !inspector.showsAll });
  const more = html`<button class="plain link" @click=${toggle}>
    ${inspector.showsAll ? "Show the best" : "Show all moves"}
  </button>`;
  const showsPassedOver = inspector.showsAll && ranked.some(([, { considered }]) => !considered);
  return html`<div>
    <table class="candidates">
      ${tableHead(["Columns", ...shown.map(({ title }) => title)])}
      <tbody>${ranked.slice(0, inspector.showsAll ? undefined : SHOWN).map(row)}</tbody>
    </table>
    ${ranked.length > SHOWN ? more : nothing}
    <p class="hint">${legend} ${showsPassedOver ? "Moves in italics missed the shortlist." : ""}</p>
  </div>`;
}
