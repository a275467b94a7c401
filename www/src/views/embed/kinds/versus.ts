// A <stack-lab-duel mode="versus">: the Versus view's match.

import { html } from "lit";
import { matchParts } from "../../../elements/common/parts";
import { engine } from "../../../engine/local";
import type { Changes, MatchSettings, Settings } from "../../../engine/types";
import { msg, t, words } from "../../../engine/words";
import { speedSlider } from "../../../playback/controls";
import { DEFAULT_SPEED } from "../../../playback/playback";
import { inView, settingsIn } from "../../../store/view-settings";
import { choiceField, type Option } from "../../../ui/forms/fields";
import { rulesetField, seedField } from "../../../ui/forms/game-form";
import { changed, pick, removing } from "../../../ui/settings";
import { agentInput } from "../../common/agent-input";
import type { EmbedChoices, EmbedKind } from "../embedding";
import { savedName } from "../names";
import { asSwitch, isPausedElsewhere, playbackAttributes, playbackFold, switchField, themeField } from "../playback";

const MATCH_KEYS = ["ruleset", "agent", "rival", "level", "pace", "seed", "moves", "at"];

/** Readers start their own match, so the author's unfinished moves are left out. */
function setupOf(given: Settings): MatchSettings {
  const setup = engine.understandMatch(given);
  return setup.has_human && setup.is_open ? engine.understandMatch(changed(given, removing(["moves", "at"]))) : setup;
}

function playerFields(choices: EmbedChoices, given: Settings, setup: MatchSettings): unknown {
  const { has_human, is_open, specs, ladder, record, at } = setup;
  const change = (changes: Changes) =>
    choices.change({}, inView("versus", { moves: undefined, at: undefined, ...changes }));
  const setPlayers = (players: string) =>
    change({ ...removing(["agent", "level", "pace"]), rival: players === "reader" ? players : undefined });
  const players: Option[] = [
    ["agents", t("Two AIs")],
    ["reader", t("The reader and an AI")],
  ];
  const levels = ladder.map(({ name }, index): Option => [`${index + 1}`, `${index + 1}. ${words(name)}`]);
  const level = (level: string) => change({ level: level || undefined, agent: undefined, pace: undefined });
  const agent = (key: string, label: string, spec: string) =>
    agentInput(choices.site, `embed-${key}`, label, spec, (spec) => change({ [key]: spec }), "modern");
  const opponent = () =>
    setup.level
      ? choiceField(
          "embed-level",
          t("Level"),
          [["", t("The reader's next level")], ...levels],
          given.level ?? "",
          level,
        )
      : agent("agent", t("The AI"), specs[0]);
  const start = (label: string, action: string) =>
    html`<div class="field"><span>${label}</span><button @click=${() => change({})}>${action}</button></div>`;
  return [
    choiceField("embed-players", t("Who plays"), players, has_human ? "reader" : "agents", setPlayers),
    has_human ? opponent() : [agent("agent", t("Side A"), specs[0]), agent("rival", t("Side B"), specs[1])],
    rulesetField("embed", setup.ruleset, change),
    seedField("embed", record.seed ?? "1", (seed) => change({ seed }), engine.freshSeed),
    is_open && at > 0 ? start(t("Starts at piece {number}", { number: at + 1 }), t("Start at piece 1")) : "",
    is_open ? "" : start(t("Shows a replay of your match"), t("Let the reader fight")),
  ];
}

export const versus: EmbedKind = {
  storedAs: "Match",
  label: msg("kind::Match"),
  summary: msg("Two players send each other garbage rows. Show two AIs, or let your reader play against one."),
  read(choices) {
    const { site, watched, own } = choices;
    const linked = settingsIn(watched, "versus");
    const given = pick(linked, [...MATCH_KEYS, "speed"]);
    const setup = setupOf(given);
    const { has_human, is_open, specs, agents, speed } = setup;
    const isFight = has_human && is_open;
    const [agentName, rivalName] = agents.map((agent, side) => savedName(site, specs[side] ?? "", agent));
    const level = isFight && !given.level ? undefined : setup.record.level;
    const start = changed(setup.record, { level, "agent-name": agentName, "rival-name": rivalName });
    const playback: Changes = { ...playbackAttributes(choices, linked.autoplay), loop: asSwitch(own.loop ?? "on") };
    const pace = speed === Infinity ? "max" : speed?.toString();
    const setSpeed = (speed: string) => choices.change({}, inView("versus", { speed }));
    const playbackFields = () => html`${speedSlider(speed ?? DEFAULT_SPEED, setSpeed)}
      ${switchField(choices, "loop", t("Start the next match automatically"), playback.loop !== undefined)}`;
    return {
      tag: "duel",
      attributes: changed(start, isFight ? { theme: playback.theme } : { speed: pace, ...playback }),
      start,
      parts: matchParts(setup),
      isPausedElsewhere: !isFight && isPausedElsewhere(choices, linked.autoplay),
      warnings: setup.warnings,
      adopt: (attributes) =>
        choices.change({}, inView("versus", { ...removing(MATCH_KEYS), ...pick(attributes, MATCH_KEYS) })),
      form: () => html`${playerFields(choices, given, setup)}
        <div>${isFight ? themeField(choices, playback.theme) : playbackFold(choices, playback, playbackFields())}</div>`,
    };
  },
};
