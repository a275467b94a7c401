// <stack-lab-stage>: the figures of a run, and their controls. The Train view and <stack-lab-trainer> both show it.

import { html, nothing, type PropertyDeclarations, type PropertyValues } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { RunView } from "../../engine/types";
import { t, words } from "../../engine/words";
import { curve } from "../../figures/learning/curve";
import learningStyles from "../../figures/learning/learning.css";
import { type FigureChoices, type FigurePlace, framed } from "../../figures/learning/shapes";
import { stepFigure } from "../../figures/learning/steps";
import { Presence } from "../../playback/presence";
import { LightElement, whileConnected } from "../../ui/light-element";
import { Delay } from "../../ui/motion";
import type { ClipOptions, RunSubject } from "../clip/subject";
import { clipOf } from "../common/clip";
import { type FigureName, TWO_COLUMNS_FROM } from "../common/trainer-size";
import { runControls } from "./controls";
import { championLineup, membersLineup } from "./lineups";
import { PlayerBoards } from "./player-boards";
import stageStyles from "./run-figures.css";
import type { RunPlayback } from "./run-playback";
import { stepNames } from "./step-names";

export const styles = learningStyles + stageStyles;

const GAP = 24;
/** A run at full speed changes far more often than is worth drawing. */
const REDRAW_MS = 70;

export class RunFigures extends LightElement {
  static override properties: PropertyDeclarations = {
    tag: { attribute: false },
    shown: { attribute: false },
    figures: { attribute: false },
    hasTransport: { attribute: false },
    isHosted: { attribute: false },
  };

  /** The tag whose attributes may replace titles and notes. The Train view has none. */
  declare tag: Element | undefined;
  declare shown: RunPlayback;
  declare figures: readonly FigureName[];
  declare hasTransport: boolean;
  /** The run is the user's own, in the Train view, which has its own Pause button. */
  declare isHosted: boolean | undefined;

  #width = 0;
  #fillsWindow = false;
  #choices: FigureChoices = {};
  #delay = new Delay();
  #drawnAt = 0;
  #presence = new Presence(this, () => this.#reportVisibility());

  constructor() {
    super();
    const resizes = new ResizeObserver(([entry]) => {
      this.#width = Math.floor(entry?.contentRect.width ?? 0);
      this.#fillsWindow = getComputedStyle(this).getPropertyValue("--fills-window") !== "";
      // Drawing changes the height. Doing so at once would raise an error event on the host's page.
      requestAnimationFrame(this.redraw);
    });
    whileConnected(this, (signal) => {
      resizes.observe(this);
      signal.onabort = () => resizes.disconnect();
    });
  }

  /** For the Share button, in the Train view. */
  clip(options?: ClipOptions): Promise<Blob> {
    return clipOf(this, options);
  }

  async clipSubject(): Promise<RunSubject> {
    return { kind: "run", shown: this.shown, figures: this.figures };
  }

  #redrawSoon = (): void => {
    if (!this.#presence.isVisible) return;
    const wait = this.#drawnAt + REDRAW_MS - performance.now();
    if (wait <= 0 || !this.shown.isPlaying) this.requestUpdate();
    else this.#delay.follow(true, wait, this.redraw);
  };

  #reportVisibility(): void {
    const wantsSteps = this.figures.some((name) => name !== "curve" && name !== "champion");
    this.shown.visibility = { isVisible: this.#presence.isVisible, wantsSteps };
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("shown")) {
      changed.get("shown")?.removeEventListener("change", this.#redrawSoon);
      this.shown.addEventListener("change", this.#redrawSoon);
      this.#choices = {};
    }
    if (changed.has("shown") || changed.has("figures")) this.#reportVisibility();
    this.#delay.cancel();
    this.#drawnAt = performance.now();
  }

  /** A notice for when the picture of the current step is not available. */
  #lack(run: RunView): unknown {
    const { step, position, lacksStep, isReplaying, isPlaying, failure } = this.shown;
    if (failure && lacksStep) return html`<p class="lack notice" role="status">${words(failure)}</p>`;
    if (step && (!lacksStep || isReplaying)) return nothing;
    if (!lacksStep || isReplaying || isPlaying)
      return html`<p class="lack notice">${run.network ? t("The network is learning its first boards.") : t("The first games are being played.")}</p>`;
    return html`<p class="lack notice">
      ${t("A saved run has only the curve and the champion. To see its steps, replay the run.")}
      <button class="plain link" @click=${() => this.shown.seek(position)}>
        ${words(stepNames(run, position).replay)}
      </button>
    </p>`;
  }

  #figure(name: FigureName, width: number, place: FigurePlace): unknown {
    const { file, step, position, length, history } = this.shown;
    const { run } = file;
    if (name === "champion") {
      return html`<stack-lab-players class="champions" .lineup=${championLineup(this.shown)} .width=${width} .place=${place}></stack-lab-players>`;
    }
    if (!run) return html`<p class="notice">${t("These weights have no training run to show.")}</p>`;
    if (name === "curve") {
      const boards = () => this.querySelector<PlayerBoards>(".champions")?.scenes ?? [];
      return framed(curve(run, width, position < length ? step?.pieces : undefined, boards), place);
    }
    if (run.network && name !== "step")
      return html`<p class="notice">${t("This figure is not available for a neural network. Use step, curve or champion.")}</p>`;
    if (!step) return this.#lack(run);
    if (name === "members") {
      return html`<stack-lab-players .lineup=${membersLineup(this.shown, run)} .width=${width} .place=${place}></stack-lab-players>${this.#lack(run)}`;
    }
    const choose = (changes: FigureChoices) => {
      this.#choices = { ...this.#choices, ...changes };
      this.requestUpdate();
    };
    const context = { run, step, past: history.upTo(position), width, choices: this.#choices, choose };
    const drawing = stepFigure(name, context);
    return html`${drawing ? framed(drawing, place) : nothing}${this.#lack(run)}`;
  }

  override render(): unknown {
    const { shown, figures } = this;
    const { run } = shown.file;
    const isPaired = this.#width >= TWO_COLUMNS_FROM;
    // In a tag that fills the window, fill-window.css puts as many figures in a row as fit.
    const fitting = Math.min(figures.length, Math.floor((this.#width + GAP) / ((TWO_COLUMNS_FROM + GAP) / 2)));
    // With an odd number of figures, one takes a whole row: the first, or a network's wide lesson if it comes last.
    const wholeRow = run?.network && figures.at(-1) === "step" ? figures.length - 1 : 0;
    const slot = (name: FigureName, index: number) => {
      const isWhole = !isPaired || (index === wholeRow && figures.length % 2 === 1);
      const columns = this.#fillsWindow ? Math.max(1, fitting) : isWhole ? 1 : 2;
      const width = (this.#width + GAP) / columns - GAP;
      return html`<div class="slot ${isWhole ? "whole" : ""}" data-figure=${name}>
        ${width > 0 ? this.#figure(name, width, { tag: this.tag ?? this, isFirst: index === 0 }) : nothing}
      </div>`;
    };
    return html`${this.hasTransport && run ? runControls(shown, run, !(this.isHosted && shown.isTraining)) : nothing}
      <div class="learning">${keyed(shown, figures.map(slot))}</div>`;
  }
}

/** The site and the tag's part each have a copy of this code, and either may come first. */
export function defineRunFigures(): void {
  if (customElements.get("stack-lab-stage")) return;
  customElements.define("stack-lab-players", PlayerBoards);
  customElements.define("stack-lab-stage", RunFigures);
}
