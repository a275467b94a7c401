// Games that each show one thing within seconds, and are one tap away.

import { html, type ReactiveElement, type TemplateResult } from "lit";
import type { StackLab } from "../../elements/stack-lab/stack-lab";
import type { Message, Settings } from "../../engine/types";
import { msg, t, words } from "../../engine/words";
import type { Address } from "../../store/address";
import type { ViewName } from "../../store/view-settings";
import { areEqual, pick } from "../../ui/settings";

interface Scene {
  name: Message;
  view: ViewName;
  settings: Settings;
}

/** Each T-spin double drops the top row onto the next slot, where it makes the roof that the next spin needs. */
const T_SPIN_TOWER = [
  "LLLL......",
  "OOZ...SSLL/OOZZ.SSJJL",
  "JJL...ZZOO/JLLL.SZZOO",
  "SSJ...LIII/ZZJJ.LLLOO",
  "OOS...JJZZ/OOSS.IIIIJ",
  "LLL...SSOO/IIII.SSJJJ",
].join("/");

const SCENES: Scene[] = [
  {
    name: msg("T-spins"),
    view: "watch",
    settings: { agent: "mcts", mode: "modern", board: T_SPIN_TOWER, opening: "TTTTT", speed: "2" },
  },
  { name: msg("Only S and Z"), view: "watch", settings: { agent: "mcts", randomizer: "sz", speed: "8" } },
  {
    name: msg("Dig through garbage"),
    view: "watch",
    settings: { agent: "mcts", mode: "cheese", garbage: "30", speed: "5" },
  },
  {
    name: msg("An AI that loves holes"),
    view: "watch",
    settings: { agent: "greedy:weights=none,landing_height=-2,holes=1", speed: "8" },
  },
  { name: msg("AI against AI"), view: "versus", settings: { speed: "8" } },
  { name: msg("Full speed"), view: "watch", settings: { agent: "greedy:weights=dt20", speed: "max" } },
];

/** The settings that tell the scenes apart. The engine may spell a board in another way. */
const TELLING_KEYS = ["agent", "mode", "randomizer", "opening", "speed"];

/** `host` is the view that holds the game. A scene is a step in the history, so Back undoes it. */
export function sceneButtons(host: ReactiveElement, address: Address): TemplateResult {
  const show = async ({ view, settings }: Scene) => {
    address.update(address.opening(view, address.withRuleset(view, settings)));
    if (view !== "watch") return;
    await host.updateComplete;
    // A second tap starts the scene again. A tap asks for motion, as Play does.
    const game = host.querySelector<StackLab>("stack-lab");
    await game?.reset();
    game?.play();
  };
  const button = (scene: Scene) => {
    const isOn = areEqual(pick(scene.settings, TELLING_KEYS), pick(address.settings, TELLING_KEYS));
    return html`<button aria-current=${isOn} @click=${() => show(scene)}>${words(scene.name)}</button>`;
  };
  return html`<div class="scenes" role="group" aria-label=${t("Demos")}>${SCENES.map(button)}</div>`;
}
