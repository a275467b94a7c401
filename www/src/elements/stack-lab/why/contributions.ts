// What each feature adds to a move's score, and how that differs from the best other move.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import type { Explanation } from "../../../engine/types";
import { declared, t } from "../../../engine/words";
import { featureLabel, fixed } from "../../../ui/format";
import { tableHead } from "../../../ui/table";
import type { Inspector } from "./inspector";

export function contributions(inspector: Inspector, { candidates, search, weights }: Explanation): unknown {
  const { focus = -1, feature, insight, subject } = inspector;
  const candidate = candidates[focus];
  // Code may name the terms of its score.
  const own = insight?.terms?.[focus]?.[0] && insight.terms;
  if (!candidate || !(own || candidate.contributions)) return nothing;
  const rival = candidates.findIndex(({ rank }) => rank === (candidate.rank === 1 ? 2 : 1));
  const modern = subject?.understanding.agent.modern_weights;
  const termsOf = (index: number) => ({
    ...insight?.modern_terms?.[index]?.modern_contributions,
    ...(own ? Object.fromEntries(own[index] ?? []) : candidates[index]?.contributions),
  });
  const [terms, rivalTerms] = [termsOf(focus), termsOf(rival)];
  const counts = { ...insight?.modern_terms?.[focus]?.modern_features, ...candidate.features };
  const names = Object.keys(terms).filter((name) => own ?? weights?.[name] ?? modern?.[name]?.[0]);
  const term = (name: string) => terms[name] ?? 0;
  const lead = (name: string) => term(name) - (rivalTerms[name] ?? term(name));
  const sum = (part: (name: string) => number) => names.reduce((total, name) => total + part(name), 0);

  const bar = (part: (name: string) => number, name: string) => {
    const share = (50 * Math.abs(part(name))) / Math.max(1e-9, ...names.map((other) => Math.abs(part(other))));
    const from = part(name) < 0 ? 50 - share : 50;
    return html`<span class="bar" .style=${`--from: ${from}%; --share: ${from + share}%`}>${fixed(part(name))}</span>`;
  };
  const row = (name: string) => {
    const isOn = feature === name;
    const toggle = () => inspector.look({ feature: isOn ? undefined : name });
    return html`<tr class=${isOn ? "focus" : ""}>
      <th scope="row">
        ${own ? name : html`<button class="plain link" aria-pressed=${isOn} @click=${toggle}>${featureLabel(name)}</button>`}
      </th>
      <td>${own ? "" : counts[name]}</td><td>${bar(term, name)}</td><td>${bar(lead, name)}</td>
    </tr>`;
  };
  const help = (name: string) => declared(catalog.features[name] ?? modern?.[name]?.[1] ?? "");
  const looksAhead = !search && Math.abs(sum(term) - candidate.score) > 1e-3 * (1 + Math.abs(candidate.score));
  return html`<div>
    <p class="title">${t("How move {rank} is rated", { rank: candidate.rank })}</p>
    <table class="contributions">
      ${tableHead([...(own ? [t("Term"), ""] : [t("Feature"), t("Count")]), t("Adds"), t("Lead over move {rank}", { rank: candidates[rival]?.rank ?? "–" })])}
      <tbody>${names.map(row)}</tbody>
      <tfoot>
        <tr><th scope="row">${t("Total")}</th><td></td><td>${fixed(sum(term))}</td><td>${fixed(sum(lead))}</td></tr>
      </tfoot>
    </table>
    <p class="hint">
      ${own ? "" : feature ? help(feature) : t("Choose a feature to see the cells that it counts.")}
      ${looksAhead ? t("The move's value also includes the best moves for the next pieces.") : ""}
    </p>
  </div>`;
}
