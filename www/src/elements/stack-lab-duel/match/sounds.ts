// The sounds of a person's match. Each is a few generated tones, so no file is loaded.

/** Pitches in hertz, one after the other, and the length of each in seconds. */
const TUNES = {
  count: { pitches: [440], seconds: 0.12 },
  go: { pitches: [880], seconds: 0.25 },
  lock: { pitches: [150], seconds: 0.05 },
  clear: { pitches: [523, 659], seconds: 0.06 },
  attack: { pitches: [523, 659, 784, 1047], seconds: 0.05 },
  threat: { pitches: [233, 175], seconds: 0.1 },
  win: { pitches: [523, 659, 784, 1047, 1319], seconds: 0.14 },
  loss: { pitches: [392, 330, 262, 196], seconds: 0.2 },
};
const VOLUME = 0.15;
const SILENCE = 0.001;

export type Tune = keyof typeof TUNES;

class Sounds {
  #context: AudioContext | undefined;

  get areOn(): boolean {
    return this.#context !== undefined;
  }

  /** Call this from a click, since browsers allow sound only then. */
  toggle(): void {
    this.#context?.close();
    this.#context = this.#context ? undefined : new AudioContext();
    this.play("clear");
  }

  play(tune: Tune): void {
    const context = this.#context;
    if (!context) return;
    const { pitches, seconds } = TUNES[tune];
    for (const [index, frequency] of pitches.entries()) {
      const start = context.currentTime + index * seconds;
      const tone = new OscillatorNode(context, { type: "triangle", frequency });
      const envelope = new GainNode(context);
      envelope.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(SILENCE, start + 2 * seconds);
      tone.connect(envelope).connect(context.destination);
      tone.start(start);
      tone.stop(start + 2 * seconds);
    }
  }
}

/** One switch serves the whole page, so that it lasts from one match to the next. */
export const sounds = new Sounds();
