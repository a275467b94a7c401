// The ranked table of moves.

import { html, nothing, type TemplateResult } from "lit";
import type { Candidate, Explanation } from "../../../engine/types";
import { t } from "../../../engine/words";
import { poseIcon } from "../../../ui/board/thumbnails";
import { columns, figure, fixed, moveLabel, whole } from "../../../ui/format";
import { tableHead } from "../../../ui/table";
import type { Inspector } from "./inspector";

const SHOWN = 5;

interface Column {
  title: string;
  /** A sentence that opens with the title. */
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
    all.push({ title: t("Risk"), help: t("Risk: the chance of losing, compared with the safest move."), cell });
  }
  if (!search || risks.length === 0) {
    const help = search
      ? t("First guess: the move's value before any search.")
      : risks.length > 0
        ? t("Value: −log(risk), so higher is safer.")
        : hamming
          ? t("Value: the output S of the move's neuron.")
          : t("Value: how good the AI thinks the move is.");
    all.push({ title: search ? t("First guess") : t("Value"), help, cell: ({ score }) => fixed(score) });
  }
  if (search) {
    const most = Math.max(1, ...candidates.map(({ visits = 0 }) => visits));
    const share = ({ visits = 0 }: Candidate) => bar(whole(visits), visits / most);
    const value: Column = {
      title: t("Value"),
      help: t("Value: how good the search found the move to be."),
      cell: ({ value }) => fixed(value),
    };
    const bonus: Column = {
      title: t("Bonus"),
      help: t("Bonus: extra value for a move with few visits. It grows with C."),
      cell: ({ bonus }) => fixed(bonus),
    };
    if (isBeam)
      all.push(
        { title: t("beam::Kept"), help: t("Kept: how many boards in the beam come from the move."), cell: share },
        value,
      );
    else
      all.push(
        { title: t("Visits"), help: t("Visits: how often the search tried the move."), cell: share },
        value,
        bonus,
      );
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
          <b>${candidate.rank}</b> ${poseIcon(candidate)} <span class="unseen">${moveLabel(candidate)}</span>
          <span aria-hidden="true">${columns(candidate.cells)}${candidate.hold ? html` <span class="uses-hold">${t("move::hold")}</span>` : ""}</span>
        </button>
      </th>
      ${shown.map(({ cell }) => html`<td>${cell(candidate)}</td>`)}
    </tr>`;
  };
  const isRandom = ranked.every(([, { score, contributions }]) => score === 0 && !contributions);
  const legend = inspector.insight?.terms?.[0]
    ? t("Value: the number that the code gave the move.")
    : isRandom
      ? t("This agent chooses at random. Every move is equally likely.")
      : shown.map(({ help }) => help).join(" ");
  const toggle = () => inspector.look({ showsAll: !inspector.showsAll });
  const more = html`<button class="plain link" @click=${toggle}>
    ${inspector.showsAll ? t("Show the best moves") : t("Show all moves")}
  </button>`;
  const showsPassedOver = inspector.showsAll && ranked.some(([, { considered }]) => !considered);
  return html`<div>
    <table class="candidates">
      ${tableHead([t("Columns"), ...shown.map(({ title }) => title)])}
      <tbody>${ranked.slice(0, inspector.showsAll ? undefined : SHOWN).map(row)}</tbody>
    </table>
    ${ranked.length > SHOWN ? more : nothing}
    <p class="hint">${legend} ${showsPassedOver ? t("The search skipped the grey moves, because they looked too weak.") : ""}</p>
  </div>`;
}
