// What fills a <stack-lab-trainer>. `docs/figures.md` is its manual.

import { html, nothing } from "lit";
import { LatestRequest } from "../../engine/latest-request";
import { partPool } from "../../engine/parts";
import { causeOf } from "../../engine/protocol";
import type { Sayable } from "../../engine/words";
import { Presence } from "../../playback/presence";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { LightElement, whileConnected } from "../../ui/light-element";
import { reducedMotion } from "../../ui/motion";
import type { RunSubject } from "../clip/subject";
import { emit, reportError, WarningLog } from "../common/events";
import { fullScreenButton } from "../common/full-screen-button";
import { onStepKey, type StepKey } from "../common/full-screen-names";
import { TRAINER_ENGINE } from "../common/parts";
import { trainerHeight } from "../common/trainer-size";
import { RunPlayback } from "./run-playback";
import { openSource, type Presentation, presentationOf, sourceOf, sourceWarnings } from "./source";

export class TrainerBody extends LightElement {
  #shown: RunPlayback | undefined;
  /** The source of the run that is on show or loading, as JSON. */
  #source: string | undefined;
  #opening = new LatestRequest();
  #presentation: Presentation | undefined;
  /** Why the attributes were refused, and why the run could not be opened or trained. */
  #faults: { attributes?: Sayable | undefined; run?: Sayable | undefined } = {};
  /** Commands that a script gave before the run had loaded. */
  #requests: ((shown: RunPlayback) => void)[] = [];
  #wantsToPlay: boolean | undefined;
  #log = new WarningLog();
  #presence = new Presence(
    this,
    () => this.#follow(),
    () => this.#close(),
  );

  constructor(private tag: HTMLElement) {
    super();
    const everything = { attributes: true, childList: true, characterData: true, subtree: true };
    new MutationObserver(() => this.#follow()).observe(tag, everything);
    whileConnected(this, (signal) => {
      this.#follow();
      onStepKey(this.getRootNode(), (key) => this.#stepByKey(key), signal);
    });
  }

  get paused(): boolean {
    return !(this.#shown?.isPlaying ?? this.#wantsToPlay ?? this.#autoplays);
  }

  /** The saved file's object, as of the last save. */
  get file(): object | undefined {
    return this.#shown && JSON.parse(this.#shown.file.text);
  }

  play(): void {
    this.#ask(true, (shown) => shown.play());
  }

  pause(): void {
    this.#ask(false, (shown) => shown.isPlaying && shown.pause());
  }

  /** Pauses, and goes on by one step. */
  step(): void {
    this.#ask(false, (shown) => shown.stepBy(1));
  }

  /** Starts again as a fresh page would. */
  reset(): void {
    this.#close();
    this.#follow();
  }

  /** What a clip is drawn from. A tag that has not been seen has no run yet, so the clip gets one of its own. */
  async clipSubject(): Promise<RunSubject> {
    this.#follow();
    const { figures, speed, at } = presentationOf(this.tag);
    if (this.#shown) return { kind: "run", shown: this.#shown, figures };
    const shown = new RunPlayback(await openSource(sourceOf(this.tag), await partPool(TRAINER_ENGINE)));
    shown.speed = speed;
    return { kind: "run", shown, figures, at };
  }

  get #autoplays(): boolean {
    return Boolean(this.#presentation?.autoplays) && !reducedMotion.matches;
  }

  get #warnings(): Sayable[] {
    const file = this.#shown?.file;
    return [...sourceWarnings(this.tag), ...(file?.warnings ?? []), ...(file?.run?.warnings ?? [])];
  }

  #stepByKey({ way }: StepKey): boolean {
    this.#ask(false, (shown) => shown.stepBy(way));
    return true;
  }

  #ask(wantsToPlay: boolean, request: (shown: RunPlayback) => void): void {
    // A script may have changed an attribute just before, and the command is then meant for the new run.
    this.#follow();
    if (this.#shown) {
      request(this.#shown);
      return;
    }
    this.#wantsToPlay = wantsToPlay;
    this.#requests.push(request);
  }

  /** Puts the attributes in force. Nothing is loaded until the tag is seen. */
  #follow(): void {
    const before = this.#presentation;
    try {
      this.#presentation = presentationOf(this.tag);
      this.#faults.attributes = undefined;
    } catch (error) {
      this.#fail("attributes", error);
    }
    const source = JSON.stringify(sourceOf(this.tag));
    if (this.#source !== undefined && source !== this.#source) this.#close();
    if (this.#source === undefined && this.#presence.isVisible && this.#presentation) this.#open(source);
    if (this.#shown && this.#presentation && before) this.#adjust(this.#shown, this.#presentation, before);
    this.requestUpdate();
  }

  #adjust(shown: RunPlayback, { speed, at, autoplays }: Presentation, before: Presentation): void {
    if (speed !== before.speed) shown.speed = speed;
    if (at !== before.at && at !== undefined) shown.seek(at);
    if (autoplays === before.autoplays) return;
    if (this.#autoplays) shown.play();
    else shown.pause();
  }

  async #open(source: string): Promise<void> {
    this.#source = source;
    const { signal } = this.#opening;
    try {
      const pool = await partPool(TRAINER_ENGINE);
      const file = await openSource(JSON.parse(source), pool);
      if (signal.aborted) return;
      const shown = new RunPlayback(file);
      const training = file.run && file.run.stage !== "finished" ? shown.train(pool) : undefined;
      this.#begin(shown);
      await training;
      if (!signal.aborted && shown.file.run?.stage === "finished")
        emit(this.tag, "finish", JSON.parse(shown.file.text));
    } catch (error) {
      if (!signal.aborted) this.#fail("run", error);
    }
    this.requestUpdate();
  }

  /** A run that has not begun takes its first step even while paused, so that there is a picture. */
  #begin(shown: RunPlayback): void {
    const { speed, at } = this.#presentation as Presentation;
    shown.speed = speed;
    if (at !== undefined || shown.length === 0) shown.seek(at ?? 1);
    // At full speed, playing would skip past `at` or replay a whole saved run. So autoplay does neither.
    const canGoOn = at === undefined || shown.isTraining || at < shown.length;
    const startsItself = this.#autoplays && (speed < Infinity ? canGoOn : shown.isTraining && at === undefined);
    if (startsItself && this.#wantsToPlay === undefined) shown.play();
    for (const request of this.#requests.splice(0)) request(shown);
    this.#wantsToPlay = undefined;
    this.#shown = shown;
    this.requestUpdate();
  }

  #close(): void {
    this.#opening.renew();
    this.#shown?.close();
    this.#shown = undefined;
    this.#source = undefined;
    this.#faults.run = undefined;
    this.requestUpdate();
  }

  #fail(kind: "attributes" | "run", error: unknown): void {
    reportError(this.tag, error, this.#faults[kind]);
    this.#faults[kind] = causeOf(error);
  }

  override render(): unknown {
    const shown = this.#shown;
    const { figures, hasTransport } = this.#presentation ?? {};
    const stage = html`<stack-lab-stage .tag=${this.tag} .shown=${shown} .figures=${figures} .hasTransport=${hasTransport}></stack-lab-stage>`;
    const held = shown ? "" : `min-height: ${trainerHeight(this.tag, this.tag.clientWidth)}`;
    return html`<div class="frame at-right" .style=${held}>
      ${errorNote(this.#faults.attributes ?? this.#faults.run)} ${shown ? stage : nothing} ${warningNotes(this.#warnings)}
      ${fullScreenButton(this.tag)}
    </div>`;
  }

  override updated(): void {
    this.#log.write(this.#warnings);
  }
}
