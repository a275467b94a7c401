// <stack-boards>: each agent's game on the same pieces, with one set of controls for all.

import { html, nothing, type PropertyDeclarations } from "lit";
import type { StackLab } from "../../elements/stack-lab/stack-lab";
import type { ComparisonPlan } from "../../engine/types";
import { t } from "../../engine/words";
import { playbackButton, togglePlay } from "../../playback/controls";
import { Lockstep, SPEED } from "../../playback/lockstep";
import { Transport } from "../../playback/transport";
import { count, fixed } from "../../ui/format";
import { attributes } from "../common/game";
import { rulesInWords } from "../common/rules";
import { PageElement } from "../common/view";

const HOSTING = { isDriven: true, keepsGame: true, hidesWarnings: true };

/** An agent that can play, and what it is called. */
export interface ComparedAgent {
  agent: string;
  name: string;
}

/** Two lines on a game's progress. The first has the goal's number. */
function standing(goal: ComparisonPlan["goal"], board: StackLab | undefined): string[] {
  const { pieces = 0, lines = 0, score = 0 } = board?.state ?? {};
  const { attack = 0, garbage_left = 0 } = board?.frame?.modern?.tally ?? {};
  const cleared = t("{count|# line|# lines}", { count: count(lines) });
  const points = t("{count|# point|# points}", { count: count(score) });
  return {
    survive: [cleared, points],
    score: [points, cleared],
    attack: [
      t("{attack} attack a piece", { attack: fixed(attack / Math.max(pieces, 1)) }),
      t("{count|# row|# rows} sent", { count: count(attack) }),
    ],
    dig: [
      t("{count|# row|# rows} left", { count: count(garbage_left) }),
      t("{count|# piece|# pieces}", { count: count(pieces) }),
    ],
  }[goal];
}

export class Boards extends PageElement {
  static override properties: PropertyDeclarations = { plan: { attribute: false }, players: { attribute: false } };

  /** Undefined if the link was refused. */
  declare plan: ComparisonPlan | undefined;
  declare players: ComparedAgent[];

  #lockstep = new Lockstep({ changed: this.redraw });
  #transport: Transport = new Transport(this, {
    autoplays: () => true,
    // The games go on while the user scrolls down to the results.
    run: () => {
      this.#lockstep.isRunning = !this.#transport.paused && this.isConnected && !document.hidden;
    },
    step: () => this.#lockstep.step(),
  });
  /** The game and the agents that the boards were last started with. */
  #startedWith = "";

  get #boards(): StackLab[] {
    return [...this.querySelectorAll<StackLab>("stack-lab")];
  }

  override updated(): void {
    const games = JSON.stringify([this.plan?.game, this.players.map(({ agent }) => agent)]);
    if (games !== this.#startedWith) this.#lockstep.setBoards(this.#boards);
    this.#startedWith = games;
  }

  #board({ game, goal }: ComparisonPlan, { agent, name }: ComparedAgent, index: number): unknown {
    const [first, second] = standing(goal, this.#boards[index]);
    const settings = { ...game, agent, speed: String(SPEED), show: "none" };
    return html`<div>
      <h2 class="small">${name}</h2>
      <stack-lab .hosting=${HOSTING} ${attributes(settings)}></stack-lab>
      <p><b>${first}</b></p>
      <p class="hint">${second}</p>
    </div>`;
  }

  #controls({ rules, game }: ComparisonPlan): unknown {
    const [transport, lockstep] = [this.#transport, this.#lockstep];
    const { hasEnded } = lockstep;
    const toggle = () => (hasEnded ? lockstep.restart().then(() => transport.play()) : togglePlay(transport));
    const label = hasEnded ? t("Play again") : transport.paused ? t("Play") : t("Pause");
    const pieces = Math.max(0, ...this.#boards.map(({ state }) => state.pieces));
    const progress = t("{rules}, seed {seed}, after {pieces|# piece|# pieces}", {
      rules: rulesInWords(rules),
      seed: game.seed,
      pieces,
    });
    return html`<div class="row">
      ${playbackButton(label, toggle, { style: "toggle" })}
      ${playbackButton(t("Step together"), () => transport.step(), { isDisabled: hasEnded, repeats: true })}
      ${playbackButton(t("Restart together"), () => lockstep.restart())}
      <span class="hint">${progress}</span>
    </div>`;
  }

  override render(): unknown {
    const { plan, players } = this;
    if (!plan || players.length === 0) return nothing;
    return html`<div class="boards">${players.map((player, index) => this.#board(plan, player, index))}</div>
      ${this.#controls(plan)}`;
  }
}
