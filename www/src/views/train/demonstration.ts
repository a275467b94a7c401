// A short run that shows what training looks like, until the user has one of their own. It is never saved.

import { html } from "lit";
import { RunPlayback } from "../../elements/stack-lab-trainer/run-playback";
import { engine } from "../../engine/local";
import { sharedPool } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import type { Mode, RunPlan, Settings } from "../../engine/types";
import { type Sayable, t } from "../../engine/words";
import { errorNote } from "../../ui/forms/guarded";
import { reducedMotion } from "../../ui/motion";
import { areEqual, changed, removing } from "../../ui/settings";

interface Shortening {
  /** Upper limits for these keys. */
  limits: Record<string, number>;
  /** Values that suit a short run, for keys that the user has left alone. */
  usual?: Settings;
}

/**
 * Each lasts about half a minute, at so many steps a second, and leaves the processor mostly idle. Its seed is chosen:
 * with many others, so short a run starts by luck with a good player, or takes long to clear its first lines.
 */
const METHODS: Record<string, Shortening & { speed: number; seed: string }> = {
  "cross-entropy": { limits: { generations: 24, population: 60, games: 1 }, speed: 1, seed: "3" },
  genetic: { limits: { generations: 24, population: 20, games: 3 }, speed: 1, seed: "4" },
  annealing: {
    limits: { iterations: 300, games: 4 },
    usual: { temperature: "0.6", cooling: "0.995" },
    speed: 10,
    seed: "3",
  },
  network: { limits: { boards: 100_000 }, speed: 1, seed: "1" },
};
const GAMES: Record<Mode, Pick<Shortening, "limits"> & { rules: Settings }> = {
  research: { limits: { cap: 1000, test_games: 24, test_cap: 5000 }, rules: {} },
  modern: { limits: { cap: 80, test_games: 24, test_cap: 80 }, rules: {} },
  cheese: { limits: { cap: 80, test_games: 24, test_cap: 80 }, rules: { garbage: "18" } },
};

/** The settings of a short run that does what the plan says. */
function shortened({ settings, trainer, training_rules: rules }: RunPlan): Settings {
  const { name, values, is_textbook } = trainer;
  const [method, game] = [METHODS[name], GAMES[rules.mode]];
  const defaults = engine.understandPlan({ spec: name }).trainer.values;
  // The elite keeps its share of the population. It is reduced first, so that it is never larger than the population.
  const elite = Math.ceil((Number(values.elite) * Number(method?.limits.population)) / Number(values.population));
  const limits = Object.entries({ ...("elite" in values && { elite }), ...method?.limits, ...game.limits });
  const usual = Object.entries(is_textbook ? {} : { ...method?.usual });
  const keys = [
    ...limits.filter(([key, most]) => Number(values[key]) > most),
    ...usual.filter(([key]) => values[key] === defaults[key]),
  ];
  const start = changed(
    { seed: method?.seed ?? "1", ...(!is_textbook && game.rules), ...settings },
    removing(["budget", "workers"]),
  );
  return keys.reduce((settings, [key, value]) => engine.setTrainerKey(settings, key, String(value)), start);
}

interface Current {
  plan: RunPlan;
  settings: Settings;
  shown: RunPlayback;
  failure?: Sayable;
}

export class Demonstration {
  #current: Current | undefined;

  constructor(private onChange: () => void) {}

  /** The demonstration of a plan. It starts again only if the plan has changed in a way that would show. */
  of(plan: RunPlan): RunPlayback {
    const settings = this.#current?.plan === plan ? this.#current.settings : shortened(plan);
    if (this.#current && areEqual(this.#current.settings, settings)) {
      this.#current.plan = plan;
      return this.#current.shown;
    }
    this.close();
    const shown = new RunPlayback(engine.newRun(settings));
    const current: Current = { plan, settings, shown };
    this.#current = current;
    shown.train(sharedPool).catch((error) => {
      current.failure = causeOf(error);
      this.onChange();
    });
    shown.speed = METHODS[plan.trainer.name]?.speed ?? 1;
    if (reducedMotion.matches) shown.seek(1);
    else shown.play();
    return shown;
  }

  heading(): unknown {
    return html`<div>
        <h2>${t("A short demonstration")}</h2>
        <p class="hint">${t("This demonstration is not saved. Press Train to start your own run, which is faster and much longer.")}</p>
      </div>
      ${errorNote(this.#current?.failure)}`;
  }

  close(): void {
    this.#current?.shown.close();
    this.#current = undefined;
  }
}
