// What is being trained, in this tab and in the others. A tab trains one run at a time.

import { RunPlayback } from "../../elements/stack-lab-trainer/run-playback";
import { engine } from "../../engine/local";
import { cores, Pool } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import type { OpenedFile, Settings } from "../../engine/types";
import { type Sayable, t } from "../../engine/words";
import type { SavedFile, SavedPlayers } from "../../store/players";
import { areEqual } from "../../ui/settings";
import { type Claim, OtherTabs } from "./other-tabs";

/** One of the user's runs. `entry` is its last save, whose id changes if another tab has changed the file. */
interface Followed {
  entry: SavedFile;
  shown: RunPlayback;
}

export class Training {
  /** Its workers are its own, so that they can be ended at once. */
  active: (Followed & { pool: Pool }) | undefined;
  /** Only the run on show keeps its pictures. */
  #followed: Followed | undefined;
  /** The run that could not go on, and why. */
  failure: { id: string; message: Sayable } | undefined;
  /** The settings that the active run was started from, unless it was resumed. */
  #plan: Settings | undefined;
  #otherTabs: OtherTabs;

  constructor(
    private players: SavedPlayers,
    private onChange: () => void,
  ) {
    this.#otherTabs = new OtherTabs(onChange);
  }

  isRunning(plan: Settings): boolean {
    return this.#plan !== undefined && areEqual(this.#plan, plan);
  }

  isHere({ id }: SavedFile): boolean {
    return id === this.active?.entry.id;
  }

  isElsewhere(entry: SavedFile): boolean {
    return !this.isHere(entry) && this.#otherTabs.claimOn(entry.id) !== undefined;
  }

  stateOf(entry: SavedFile): string {
    const stage = entry.run?.stage;
    if (stage === "finished") return entry.run?.network?.has_diverged ? t("Diverged") : t("training::Finished");
    const holder = this.isHere(entry) ? this.#claim : this.#otherTabs.claimOn(entry.id);
    if (!holder) return t("training::Stopped");
    const isHere = this.isHere(entry);
    if (holder.isPaused) return isHere ? t("training::Paused") : t("Paused in another tab");
    if (stage === "testing") return isHere ? t("Testing the champion") : t("Testing the champion in another tab");
    return isHere ? t("training::Training") : t("Training in another tab");
  }

  /** Makes an entry the one on show. */
  follow(entry: SavedFile): RunPlayback {
    const followed = this.#followed;
    if (followed?.entry.id !== entry.id) {
      followed?.shown.close();
      this.#followed = { entry, shown: new RunPlayback(entry) };
      return this.#followed.shown;
    }
    if (followed.shown.file.text !== entry.text) followed.shown.file = entry;
    return followed.shown;
  }

  /** Closes the run that was on show. */
  unfollow(): void {
    this.#followed?.shown.close();
    this.#followed = undefined;
  }

  /** Starts a run in place of the active one, unless that is this very run. It throws if the plan is refused. */
  start(plan: Settings, workers: number | null): void {
    if (this.isRunning(plan)) return;
    this.#train(this.players.put(engine.newRun(plan)), workers);
    this.#plan = plan;
  }

  /**
   * Goes on with a run: to its end or, if it has ended, for as long again. Another tab's run is copied. So is a network
   * that has ended, since its longer run starts from nothing.
   */
  resume(entry: SavedFile, workers: number | null): void {
    const hasEnded = entry.run?.stage === "finished";
    const isCopy = this.isElsewhere(entry) || (hasEnded && entry.run?.network);
    this.#train(this.players.put(hasEnded ? engine.doubleRun(entry.text) : entry, isCopy ? undefined : entry), workers);
  }

  togglePause(): void {
    const shown = this.active?.shown;
    if (shown?.isPlaying) shown.pause();
    else shown?.play();
  }

  stop(): void {
    this.active?.shown.stop();
    this.active?.pool.close();
    this.active = undefined;
    this.#plan = undefined;
    this.#changed();
  }

  async #train(entry: SavedFile, workers: number | null): Promise<void> {
    this.stop();
    const shown = this.follow(entry);
    const run = { entry, shown, pool: new Pool(workers ?? cores) };
    const onSave = (file: OpenedFile) => {
      run.entry = this.players.put(file, run.entry);
      this.#changed();
    };
    // The controls beside the figures can pause the run too.
    let wasPlaying = false;
    const notice = () => {
      if (shown.isPlaying === wasPlaying) return;
      wasPlaying = shown.isPlaying;
      this.#changed();
    };
    this.active = run;
    this.#followed = run;
    this.failure = undefined;
    shown.addEventListener("change", notice);
    try {
      const training = shown.train(run.pool, { goesOnUnseen: true, onSave });
      shown.play();
      await training;
    } catch (error) {
      this.failure = { id: run.entry.id, message: causeOf(error) };
    }
    shown.removeEventListener("change", notice);
    if (this.active === run) this.stop();
  }

  get #claim(): Claim | undefined {
    return this.active && { id: this.active.entry.id, isPaused: !this.active.shown.isPlaying };
  }

  #changed(): void {
    this.#otherTabs.announce(this.#claim);
    this.onChange();
  }
}
