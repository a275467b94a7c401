// The fold that solves perfect clears. While it is open, it answers for the position as that changes.

import { html, nothing, type ReactiveControllerHost } from "lit";
import { engine } from "../../engine/local";
import type { PositionSettings } from "../../engine/types";
import { declared, t, tHtml } from "../../engine/words";
import { actionButton } from "../../ui/forms/buttons";
import { choiceField, textField } from "../../ui/forms/fields";
import { errorNote } from "../../ui/forms/guarded";
import type { PositionDraft } from "./draft";
import { answerInWords, progressInWords, solutionList } from "./solutions";
import { type SolveQuestion, Solver } from "./solver";

function notation(): unknown {
  const code = (text: string) => html`<code>${text}</code>`;
  return tHtml(
    "A queue is a list of pieces in order. Leave the field empty to use the position's own pieces. In a pattern, {any} is any piece, and {either} is S or Z. {four} is four different pieces in any order. For example, {example} is an I, and then four pieces from a new bag.",
    { any: code("*"), either: code("[SZ]"), four: code("*p4"), example: code("I,*p4") },
  );
}

export class SolvePanel {
  #linesParam = engine.solveLinesParam();
  #solver = new Solver(() => this.view.requestUpdate());
  #isOpen = false;
  /** The link's pattern and lines, as they were last seen. */
  #linked = "";

  constructor(
    private view: ReactiveControllerHost & HTMLElement,
    private draft: PositionDraft,
  ) {
    view.addController(this);
  }

  /** Leaving the view stops a search, which starts again when the user comes back. */
  hostDisconnected(): void {
    if (this.#solver.isRunning) this.dismiss();
  }

  /** Stops any search, for when there is no position. */
  dismiss(): void {
    this.#solver.dismiss();
  }

  /** On a phone the fold is under the board, where its answer would not be seen. */
  async #open(): Promise<void> {
    this.#isOpen = true;
    await this.view.updateComplete;
    this.view.querySelector(".solve")?.scrollIntoView({ block: "nearest" });
  }

  #fields({ pattern, lines }: SolveQuestion): unknown {
    const { kind, label, default: usual } = this.#linesParam;
    const { min, max } = "min" in kind ? kind : { min: 0, max: 0 };
    const counts = Array.from({ length: max - min + 1 }, (_, index) => String(min + index));
    // A link may have a number that is refused. It is listed, so that choosing any other is a change.
    const options = [...new Set([...counts, lines])];
    const setPattern = (text: string) => this.draft.change({ pattern: text.trim() || undefined });
    const setLines = (text: string) => this.draft.change({ lines: text === usual ? undefined : text });
    return html`<div class="solve-fields">
      ${textField("solve-pattern", t("Queue or pattern"), pattern, setPattern)}
      ${choiceField("solve-lines", declared(label), options, lines, setLines)}
    </div>`;
  }

  #status(question: SolveQuestion): unknown {
    const solver = this.#solver;
    const { progress, isRunning } = solver;
    const toggle = () => {
      if (isRunning) solver.stop();
      else solver.start(question);
      this.view.requestUpdate();
    };
    const verdict = progress?.is_done ? answerInWords(progress.answer) : isRunning ? t("Searching…") : t("Stopped.");
    // The figures are outside the live region, so that a screen reader does not read out each of them.
    return html`<div class="solve-status">
      <p>
        <b role="status">${verdict}</b>
        ${progress && !progress.is_done ? html`<span class="hint">${progressInWords(progress)}</span>` : nothing}
      </p>
      ${progress?.is_done ? nothing : actionButton(isRunning ? t("Stop") : t("Start again"), toggle)}
    </div>`;
  }

  #content(question: SolveQuestion, { board, held, rules }: PositionSettings): unknown {
    const { progress, error } = this.#solver;
    const withHold = question.pattern
      ? t("The search uses hold, and starts with no held piece.")
      : t("The search uses hold.");
    const hold = rules.hold || held ? withHold : t("The search does not use hold. You can turn hold on under Rules.");
    return html`<div class="stack">
      ${this.#fields(question)} ${errorNote(error)}
      <p class="hint">${notation()} ${hold}</p>
      ${error ? nothing : this.#status(question)} ${progress ? solutionList(progress, board) : nothing}
    </div>`;
  }

  render(position: PositionSettings): unknown {
    const { pattern, lines } = this.draft.solveSettings;
    const linked = JSON.stringify([pattern, lines]);
    // A link with a question opens the fold.
    if (linked !== this.#linked && (pattern ?? lines) !== undefined) this.#open();
    this.#linked = linked;
    const question = {
      position: this.draft.settings,
      pattern: pattern ?? "",
      lines: lines ?? this.#linesParam.default,
    };
    if (this.#isOpen) this.#solver.follow(question);
    else this.dismiss();
    const toggled = (event: Event) => {
      this.#isOpen = (event.target as HTMLDetailsElement).open;
      this.view.requestUpdate();
    };
    return html`<details class="solve" .open=${this.#isOpen} @toggle=${toggled}>
      <summary><span>${t("Perfect clears")}</span> <span class="hint">${t("Find ways to empty the board")}</span></summary>
      ${this.#isOpen ? this.#content(question, position) : nothing}
    </details>`;
  }
}
