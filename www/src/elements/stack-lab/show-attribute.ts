// What the `show` attribute of a <stack-lab> asks for.

import catalog from "virtual:catalog";
import type { Drawing, Settings } from "../../engine/types";
import { msg } from "../../engine/words";
import { refuse } from "../../ui/settings";
import { AGENT_KEYS, agentName } from "../common/attributes";

const ALL = ["stats", "danger", "transport", "speed", "timeline", "agent", "params", "seed", "rules", "why"];
/** These load a part, so `all` leaves them out. */
const FIGURES = ["tree", "formula", "network"];
/** The figures that each kind of drawing leaves empty. */
const EMPTY_FIGURES: Record<Drawing, string[]> = { none: FIGURES, tree: ["formula"], uct: [], network: [], risk: [] };
const PARTS = [...ALL, ...FIGURES, "sabotage", "no-board"];
/** The parameter that sets how long each search thinks: that of MCTS, of flat UCT and of the beam. */
const BUDGET_KEYS = ["iterations", "simulations", "width"];
const SHORTHANDS = new Map([
  ["all", [...ALL, "c"]],
  ["none", []],
]);

/** What the author chose to show. */
export interface ShowOptions {
  /** The names in `PARTS`. */
  parts: string[];
  /** The figures to draw, the tree first. A network has one figure in place of all others: `network` or `risk`. */
  figures: string[];
  /** Whether the why panel takes the figures' place, since the agent has no search to draw. */
  whyLeads: boolean;
  /** Parameters and weights that get a control of their own. */
  keys: string[];
  /** The parameters whose sliders stand under the picture of the search, and not among the settings. */
  knobs: string[];
  /** Words that are neither in `PARTS` nor an agent's keys. */
  unknown: string[];
}

/** `controls` is another name for `show`. */
export function showText({ show, controls }: Settings): string | undefined {
  return show ?? controls;
}

export function readShow(settings: Settings): ShowOptions {
  const words = (showText(settings)?.trim() || "stats transport").toLowerCase().split(/[\s,+]+/);
  const names = [...new Set(words.flatMap((word) => SHORTHANDS.get(word) ?? word))].filter(Boolean);
  const asked = FIGURES.filter((name) => names.includes(name));
  const player = agentName(settings.agent);
  const drawing = catalog.abilities[player]?.drawing ?? (player === "code" ? "none" : "uct");
  // Without a why panel to take its place, an empty figure stays and says why it is empty.
  const figures = asked.filter((name) => !(names.includes("why") && EMPTY_FIGURES[drawing].includes(name)));
  const isNetwork = drawing === "network" || drawing === "risk";
  const hasKnobs = names.includes("c") && figures[0] && !isNetwork;
  return {
    parts: names.filter((name) => PARTS.includes(name)),
    figures: figures[0] && isNetwork ? [drawing] : figures,
    whyLeads: asked.length > figures.length && !figures[0],
    keys: names.filter((name) => AGENT_KEYS.includes(name)),
    knobs: hasKnobs ? ["c", ...BUDGET_KEYS.filter((key) => names.includes(key) || names.includes("params"))] : [],
    unknown: names.filter((name) => !PARTS.includes(name) && !AGENT_KEYS.includes(name)),
  };
}

export function checkShow(settings: Settings): void {
  const [unknown] = readShow(settings).unknown;
  const allowed = msg("all, none, or any of {parts} and an agent's keys", { parts: PARTS });
  if (unknown) refuse("show" in settings ? "show" : "controls", allowed, unknown);
}
