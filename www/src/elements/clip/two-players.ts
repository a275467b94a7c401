// The storyboards of a <stack-lab-duel>: a duel on the same pieces, and a match.

import type { MatchView } from "../../engine/types";
import { t, words } from "../../engine/words";
import duelStyles from "../../figures/duel/duel.css";
import { type BarScale, type DuelSide, duelSlide, LETTERS, slideLayout } from "../../figures/duel/standings";
import { DEFAULT_SPEED } from "../../playback/playback";
import { CallOuts } from "../../ui/board/call-out";
import { changed } from "../../ui/settings";
import { progressInWords } from "../stack-lab-duel/layout";
import { SIDES, type SideIndex, winnerOf } from "../stack-lab-duel/match/panel";
import { metricOf } from "../stack-lab-duel/metric";
import { GameTrack, movingScene, pastTurns, piecesOf } from "./game-track";
import { closeAfter, firstStep, MAX_SPEED, type Storyboard, type Take } from "./storyboard";
import type { DuelSubject, MatchSubject } from "./subject";

type Standing = [sides: DuelSide[], scale: BarScale, comment: string];

async function slides(take: Take, standingAt: (seconds: number) => Promise<Standing>): Promise<Storyboard> {
  const [[first]] = await standingAt(0);
  const { size } = slideLayout((first as DuelSide).scene);
  const box = { x: 0, y: 0, width: size[0], height: size[1] };
  return {
    size,
    styles: duelStyles,
    async panelsAt(seconds) {
      const standing = await standingAt(seconds);
      take.useLanguage();
      return [{ box, content: duelSlide(...standing) }];
    },
  };
}

export async function duelStoryboard({ setup, states }: DuelSubject, take: Take): Promise<Storyboard> {
  const speed = Math.min(MAX_SPEED, setup.sides[0].speed ?? DEFAULT_SPEED);
  const now = Math.max(...states.map(({ turn }) => piecesOf(turn)));
  const hasEnded = states.every(({ turn }) => turn.game.ending);
  const wanted = firstStep(now, 0, speed, hasEnded, take.start);
  const tracks = await Promise.all(
    states.map(async (state) => new GameTrack(await pastTurns(state, wanted), speed, take, state.understanding)),
  );
  const first = Math.max(wanted, ...tracks.map(({ turn }) => piecesOf(turn)));
  return slides(take, async (seconds) => {
    const scenes = await Promise.all(tracks.map((track) => track.sceneAt(first + seconds * speed)));
    take.useLanguage();
    const metric = metricOf(setup);
    const sides = scenes.map((scene, side) => ({
      name: words(setup.names[side]),
      value: scene.game ? metric.of(scene.game) : 0,
      scene,
    }));
    const games = scenes.map(({ game }) => game);
    return [sides, metric, progressInWords(setup, games)];
  });
}

export async function matchStoryboard({ setup, names, record, step }: MatchSubject, take: Take): Promise<Storyboard> {
  // In a person's match each side's piece is a step of its own, and the person is on the left.
  const speed = Math.min(MAX_SPEED, (setup.speed ?? DEFAULT_SPEED) * (setup.has_human ? SIDES.length : 1));
  const order: readonly SideIndex[] = setup.has_human ? [1, 0] : SIDES;
  const remote = setup.pool.open("WatchedMatch", changed(record, { at: undefined }));
  closeAfter(take, remote);
  const viewAt = async (target: number): Promise<MatchView> => {
    for (;;) {
      take.signal.throwIfAborted();
      const [view, , isPlayedOut] = await remote.call("advance", target);
      if (view.step === target || isPlayedOut) return view;
    }
  };
  const now = await viewAt(step);
  // A match that a person is playing cannot go on without them, so its clip shows how it came here.
  const isOpen = step === Infinity;
  const start = isOpen && take.start >= 0 ? -take.seconds : take.start;
  const first = firstStep(now.step, 0, speed, isOpen || now.outcome !== null, start);
  const callOuts = [new CallOuts(), new CallOuts()] as const;
  return slides(take, async (seconds) => {
    const position = first + seconds * speed;
    const { sides, outcome, step } = await viewAt(Math.floor(position));
    const next = await viewAt(step + 1);
    take.useLanguage();
    const standing = (side: SideIndex): DuelSide => {
      const [{ game }, { game: after }] = [sides[side], next.sides[side]];
      const moved = after.state.pieces > game.state.pieces ? after : undefined;
      callOuts[side].note(game);
      const scene = { ...movingScene(game, moved, position - step, speed), words: callOuts[side].words(game, false) };
      return { name: words(names[side]), value: game.modern?.tally.attack ?? 0, scene };
    };
    const winner = winnerOf(outcome);
    const { pieces } = sides[winner ?? order[0] ?? 0].game.state;
    const comment = () => {
      if (!outcome) return t("After {pieces|# piece|# pieces}.", { pieces });
      if (winner === undefined) return t("A draw after {pieces|# piece|# pieces}.", { pieces });
      const player = { letter: LETTERS[order.indexOf(winner)], name: names[winner] };
      return t("{letter}: {name} wins after {pieces|# piece|# pieces}.", { ...player, pieces });
    };
    return [order.map(standing), { name: t("Attack") }, comment()];
  });
}
