// The tree, the formula and the knobs, in the places that the element keeps for them. This is a part, loaded on demand.

import { html, nothing, render } from "lit";
import { useLanguageOf } from "../../../engine/language";
import type { Picture } from "../../../engine/types";
import { t, words } from "../../../engine/words";
import { authorText } from "../../../figures/author-text";
import { figureFrame } from "../../../figures/frame";
import { barAt, formulaPicture } from "../../../figures/search/formula";
import { lineTo, nearest, type PlacedNode } from "../../../figures/search/layout";
import { treePicture } from "../../../figures/search/tree";
import { neighbour } from "../../../figures/search/tree-frame";
import { describeFormula, describeNode, describeTree, formulaText, treeText } from "../../../figures/search/words";
import { playbackButton, togglePlay } from "../../../playback/controls";
import { FrameClock } from "../../../playback/frame-clock";
import type { WatchedGame } from "../../../playback/watched-game";
import type { Scene } from "../../../ui/board/scene";
import { reducedMotion } from "../../../ui/motion";
import { onStepKey, type StepKey } from "../../common/full-screen-names";
import type { Proposal } from "../../common/goal-picker";
import type { GameElement } from "../context";
import { boardsOnShow, SheetSize, textSources } from "../figure-part";
import { readShow } from "../show-attribute";
import { knobs, stepper } from "./controls";
import { isSamePosition, SearchReplay } from "./search-replay";
import { TreeDrawing } from "./tree-drawing";

/** The tree's growth takes this share of a piece's time, up to `longestMs`. Under `leastMs` it is not animated. */
export const GROWTH = { share: 0.55, longestMs: 900, leastMs: 100 };
const USUAL_SHEET: [number, number] = [400, 200];

export class SearchFigures {
  #replay: SearchReplay;
  #drawing = new TreeDrawing();
  #sheets = {
    tree: new SheetSize(USUAL_SHEET, () => this.#resize()),
    formula: new SheetSize(USUAL_SHEET, () => this.#resize()),
  };
  #growthMs = 0;
  #growth: FrameClock = new FrameClock((elapsedMs) => {
    this.#drawing.grown = Math.min(1, this.#drawing.grown + elapsedMs / this.#growthMs);
    this.#growth.isRunning = this.#drawing.grown < 1;
    this.#drawFigure("tree");
  });
  /** What the figures were last drawn from. The element is redrawn more often than they change. */
  #drawnFrom: unknown[] = [];
  #drawsTree = false;

  constructor(
    private element: GameElement,
    private game: WatchedGame,
    private propose: (proposal: Proposal) => Promise<void>,
  ) {
    this.#replay = new SearchReplay(game, () => this.#take());
    onStepKey(element.renderRoot, (key) => this.#stepPhase(key));
  }

  get finishedSearch(): Picture | undefined {
    const { snapshot } = this.#drawing;
    return (snapshot?.isSettled && !this.#replay.stop && snapshot.picture) || undefined;
  }

  /** What to draw on the board, in place of `others`, if it still shows the turn that is drawn. */
  overlay(others: Partial<Scene>): Partial<Scene> {
    return isSamePosition(this.#drawing.snapshot?.subject, this.game.state) ? this.#drawing.overlay(others) : others;
  }

  /** Called after every redraw of the element. */
  update(): void {
    const [tree, formula, place] = [this.#place("tree"), this.#place("formula"), this.#place("dial")];
    if (!tree && !formula) return;
    this.#replay.follow();
    const { snapshot, focus } = this.#drawing;
    const { state } = this.game;
    const { element } = this;
    const sources = [
      tree,
      formula,
      snapshot,
      focus,
      this.#replay.stop,
      element.paused,
      state?.settings,
      ...textSources(element),
    ];
    if (sources.some((source, index) => source !== this.#drawnFrom[index])) this.#draw();
    this.#drawnFrom = sources;
    if (!place || !state) return;
    const set = (key: string, text: string) => this.propose({ agentKeys: { [key]: text } });
    const sliders = knobs(state.understanding.agent, readShow(state.settings).knobs, set, this.element.hosting?.effect);
    render(html`<div @pointerdown=${this.#holdStill}>${sliders}</div>`, place);
  }

  #place(name: string): HTMLElement | null {
    return this.element.renderRoot.querySelector(name === "dial" ? ".dial" : `[part=${name}]`);
  }

  /** Animates the tree of a new position. Other changes, such as a new C, show at once, so they are easy to compare. */
  #take(): void {
    const { snapshot } = this.#replay;
    const isNew = !isSamePosition(snapshot?.subject, this.#drawing.snapshot?.subject);
    this.#drawing.show(snapshot, this.#sheets.tree.size);
    const { isRunning, speed } = this.game;
    const duration = Math.min(GROWTH.longestMs, isRunning ? (1000 * GROWTH.share) / speed : Infinity);
    const grows = isNew && snapshot?.isSettled && this.#drawsTree && !reducedMotion.matches;
    this.#grow(grows && duration >= GROWTH.leastMs ? duration : 0);
    this.element.requestUpdate();
  }

  #grow(milliseconds: number): void {
    this.#growthMs = milliseconds;
    this.#drawing.grown = milliseconds > 0 ? 0 : 1;
    this.#growth.isRunning = milliseconds > 0;
  }

  #resize(): void {
    this.#drawing.show(this.#replay.snapshot, this.#sheets.tree.size);
    this.#draw();
  }

  #draw(): void {
    this.#drawsTree = this.#place("tree") !== null;
    this.#drawFigure("tree");
    this.#drawFigure("formula");
  }

  #drawFigure(kind: "tree" | "formula"): void {
    const place = this.#place(kind);
    useLanguageOf(this.element);
    if (place) render(kind === "tree" ? this.#tree() : this.#formula(), place);
    this.#sheets[kind].follow(place);
  }

  /** Pauses the game at the turn that is drawn. */
  #explore = (): Promise<void> => {
    const wasRunning = this.game.isRunning;
    this.element.pause();
    this.#grow(0);
    return this.#replay.turnBack(wasRunning);
  };

  #stepPhase({ way, isWholeMove }: StepKey): boolean {
    const isDrawn = this.#place("tree") ?? this.#place("formula");
    if (isWholeMove || !isDrawn || !this.#drawing.snapshot?.picture?.story) return false;
    this.#explore().then(() => (way > 0 ? this.#replay.stepOn() : this.#replay.stepBack()));
    return true;
  }

  /** While a knob is dragged the game waits, so that every tree is of the same position. */
  #holdStill = ({ target }: Event): void => {
    if (!this.game.isRunning || !(target as Element).matches("[type=range]")) return;
    this.element.isHeld = true;
    const held = this.#explore();
    const drag = new AbortController();
    const letGo = async () => {
      drag.abort();
      await held;
      this.element.isHeld = false;
      this.element.play();
    };
    for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, letGo, { signal: drag.signal });
  };

  #look(choice: "picked" | "pointed", key: string | undefined): void {
    if (this.#drawing[choice] === key) return;
    this.#drawing[choice] = key;
    if (choice === "picked") this.#drawing.pointed = undefined;
    this.element.requestUpdate();
  }

  /** A picture that can be pointed at, tapped, and walked with the arrow keys. `keyAt` names the node at a point. */
  #sheet(label: string, content: unknown, keyAt: (x: number, y: number) => string | undefined): unknown {
    const keyOf = ({ clientX, clientY, currentTarget }: MouseEvent) => {
      const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
      // The page may have scaled the element, as a slide show does.
      const scale = (currentTarget as Element).clientWidth / width;
      return keyAt(scale * (clientX - left), scale * (clientY - top));
    };
    const pick = (key: string | undefined) => {
      if (key) this.#explore();
      this.#look("picked", key);
    };
    const press = (event: KeyboardEvent) => {
      if (event.isComposing || event.keyCode === 229) return;
      const { layout, frame, focus } = this.#drawing;
      if (event.key === "Escape") pick(undefined);
      if (!event.key.startsWith("Arrow") || !layout || !frame) return;
      event.preventDefault();
      pick(neighbour(layout, frame, focus, event.key)?.key);
    };
    return html`<div class="sheet" tabindex="0" role="application" aria-label=${label}
      @pointermove=${(event: PointerEvent) => event.pointerType === "touch" || this.#look("pointed", keyOf(event))}
      @pointerleave=${() => this.#look("pointed", undefined)} @keydown=${press}
      @click=${(event: MouseEvent) => pick(keyOf(event) === this.#drawing.picked ? undefined : keyOf(event))}
    >${content}</div>`;
  }

  #frame(title: string, isFirst: boolean, content: unknown, textForm: unknown): unknown {
    const shownTitle = authorText(this.element, "title", title, isFirst);
    return figureFrame({ title, shownTitle, content, textForm, boards: () => boardsOnShow(this.element) });
  }

  /** Why a figure is empty, once that is known. */
  #absence(): unknown {
    const { snapshot } = this.#drawing;
    if (!snapshot) return nothing;
    const reason = !snapshot.picture
      ? t("This agent does not search. Try MCTS.")
      : snapshot.picture.nodes.length === 0
        ? t("The piece does not fit anywhere, so there is no move.")
        : t("This agent has no formula. Try MCTS.");
    return html`<p class="hint">${reason}</p>`;
  }

  /** Whether the author has hidden the captions. */
  get #hidesCaptions(): boolean {
    return authorText(this.element, "caption", "shown", false) === "";
  }

  /** The iteration controls, and a sentence about the selected node, or else the phase, or else the whole tree. */
  #footer(usual: string, style = ""): unknown {
    const { snapshot, focus, frame, grown } = this.#drawing;
    const { element } = this;
    const { story, iterations = 0 } = snapshot?.picture ?? {};
    const phase = snapshot?.phase ?? -1;
    const told = focus
      ? describeNode(focus.node, focus.depth, frame?.visitsOf(focus) ?? 0)
      : story?.phases[phase] &&
        html`<b>${t("{number}. {phase}.", { number: phase + 1, phase: story.phases[phase] })}</b> ${words(story.sentences[phase])}`;
    const hasOtherButton = element.renderRoot.querySelector(".transport, .layout:not(.no-board) .corner");
    const play = playbackButton(element.paused ? t("Play") : t("Pause"), () => togglePlay(element));
    const offersPlay = !hasOtherButton && !element.hosting?.isDriven;
    const steps = stepper(this.#replay, Math.ceil(grown * iterations), this.#explore, offersPlay ? play : nothing);
    const classes = this.#hidesCaptions ? "unseen" : `hint sentence ${style} ${told ? "told" : ""}`;
    return html`${story ? steps : html`<div class="stepper">${offersPlay ? play : nothing}</div>`}
      <p class=${classes} aria-live=${element.paused ? "polite" : "off"}>
        ${told || authorText(element, "caption", usual, true)}
      </p>`;
  }

  #tree(): unknown {
    const { layout, frame, focus, numbers } = this.#drawing;
    const isDrawn = layout && frame && layout.moves.length > 0;
    const isShown = (spot: PlacedNode) => frame?.visitsOf(spot) !== undefined;
    const keyAt = (x: number, y: number) => layout && nearest(layout, x, y, isShown)?.key;
    const sheet = this.#sheet(
      t("The tree. Use the arrow keys to select a move."),
      isDrawn ? treePicture(layout, frame, focus, numbers?.formula) : this.#absence(),
      keyAt,
    );
    const content = html`${sheet}${this.#footer(isDrawn ? describeTree(layout.picture) : "")}`;
    return this.#frame(t("The search tree"), true, content, numbers && treeText(numbers));
  }

  #formula(): unknown {
    const { numbers, focus } = this.#drawing;
    const formula = numbers?.formula?.bars.length ? numbers.formula : undefined;
    const size = this.#sheets.formula.size;
    const place = lineTo(focus)[0]?.node?.index ?? numbers?.next ?? 0;
    const bars = numbers && formula ? formulaPicture(numbers, formula, size, place) : this.#absence();
    const keyAt = (x: number) => this.#drawing.layout?.byPlace[(formula && barAt(formula, size[0], x)) ?? -1]?.key;
    const usual = formula ? describeFormula(formula) : "";
    const footer = this.#drawsTree
      ? html`<p class="hint sentence long" ?hidden=${this.#hidesCaptions}>${usual}</p>`
      : this.#footer(usual, "long");
    const content = html`${this.#sheet(t("The bars. Use the arrow keys to select a move."), bars, keyAt)}${footer}`;
    return this.#frame(
      t("The UCT formula"),
      !this.#drawsTree,
      content,
      numbers && formula && formulaText(numbers, formula),
    );
  }
}
