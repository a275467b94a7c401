// A <stack-lab-duel>: the Watch view's agent against a rival, in its game.

import { html } from "lit";
import { DEFAULT_AGENT } from "../../../elements/common/attributes";
import { duelParts } from "../../../elements/common/parts";
import { engine } from "../../../engine/local";
import { causeOf } from "../../../engine/protocol";
import type { GameSettings } from "../../../engine/types";
import { msg, refusal, t, words } from "../../../engine/words";
import { changed } from "../../../ui/settings";
import { agentInput } from "../../common/agent-input";
import type { EmbedKind } from "../embedding";
import { EmbeddedGame } from "../game";
import { savedName } from "../names";
import { asSwitch, switchField } from "../playback";

function rivalIn({ agent, understanding }: EmbeddedGame, chosen: string | undefined): GameSettings {
  try {
    const usual = agent === "greedy" ? DEFAULT_AGENT : "greedy";
    return engine.understand({ ...understanding.record, agent: chosen ?? usual });
  } catch (error) {
    throw refusal("The rival cannot play: {cause}", { cause: causeOf(error) });
  }
}

export const duel: EmbedKind = {
  storedAs: "Duel",
  label: msg("kind::Duel"),
  summary: msg("Two AIs play the same pieces, from the game in the Watch view."),
  read(choices) {
    const { site, own, change } = choices;
    const game = new EmbeddedGame(choices);
    const sides = [game.understanding, rivalIn(game, own.rival)] as const;
    const rival = sides[1].record.agent ?? DEFAULT_AGENT;
    const [agentName, rivalName] = sides.map(({ record, agent }) =>
      savedName(site, record.agent ?? DEFAULT_AGENT, agent),
    );
    const stop = asSwitch(own.stop);
    const duelAttributes = { rival, "agent-name": agentName, "rival-name": rivalName, "stop-on-disagreement": stop };
    return {
      tag: "duel",
      attributes: game.attributes(duelAttributes),
      start: changed(sides[0].record, duelAttributes),
      parts: duelParts(sides),
      isPausedElsewhere: game.isPausedElsewhere,
      warnings: [...new Set(sides.flatMap(({ warnings }) => warnings.map(words)))],
      form: () => html`${game.agentField()}
        ${agentInput(site, "embed-rival", t("Rival"), rival, (rival) => change({ rival }))}
        ${switchField(choices, "stop", t("Stop where they first disagree"), stop !== undefined)} ${game.startFields()}
        <div>${game.folds()}</div>`,
    };
  },
};
