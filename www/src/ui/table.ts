import { html, type TemplateResult } from "lit";

export function tableHead(titles: string[]): TemplateResult {
  return html`<thead><tr>${titles.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>`;
}

export function textTable(titles: string[], rows: string[][]): TemplateResult {
  const row = (cells: string[]) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<table>${tableHead(titles)}<tbody>${rows.map(row)}</tbody></table>`;
}
