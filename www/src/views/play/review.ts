// The danger over a game, and its worst moves, each with a way to try it again.

import { html } from "lit";
import { t } from "../../engine/words";
import type { KeyBindings } from "../../human-play/key-bindings";
import { review } from "../../human-play/review";
import { plot } from "../../ui/plot";
import type { CoachedGame } from "./coached-game";

/** Moves are numbered by the pieces placed before them. */
export interface ReviewState {
  /** The moves that the review shows. */
  worst: number[];
  found(worst: number[]): void;
  retry(number: number): void;
}

function dangerPlot({ dangers, frame }: CoachedGame, worst: number[]): unknown {
  const { earliest, ending, modern } = frame.person.game;
  // The move that lost a research game leaves no board, and a lost game is as dangerous as can be.
  const levels = ending === "lost" && !modern ? [...dangers, 1] : dangers;
  const points = levels.map((danger, index): [number, number] => [earliest + index, 100 * danger]);
  const marked = points.filter(([pieces]) => worst.includes(pieces - 1));
  const lines = [
    { label: modern ? t("% of the board height") : t("danger"), points },
    { label: t("worst mistakes"), points: marked, dots: true },
  ];
  return plot(
    {
      title: modern ? t("Stack height plus incoming garbage") : t("Danger during the game"),
      xLabel: t("pieces"),
      lines,
    },
    false,
  );
}

export function reviewSection(game: CoachedGame, keys: KeyBindings, { worst, found, retry }: ReviewState): unknown {
  const turns = game.coach.turns(game.settings.goal);
  const numberAt = (index: number) => turns[index]?.number ?? 0;
  return html`<section class="stack review" aria-labelledby="review-title" tabindex="-1">
    <h2 id="review-title">${t("Your game")}</h2>
    ${dangerPlot(game, worst)}
    ${review({ turns, keys, tryAgain: (index) => retry(numberAt(index)), found: (shown) => found(shown.map(numberAt)) })}
  </section>`;
}
