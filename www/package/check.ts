// Makes `tsc` fail if the source stops providing what stacklab.d.ts promises. It is not part of any bundle.

import type { api } from "../src/elements/script-api";
import type { StackLab } from "../src/elements/stack-lab/stack-lab";
import type { Duel } from "../src/elements/stack-lab-duel/duel";
import type { MatchBody } from "../src/elements/stack-lab-duel/match/body";
import type { TrainerBody } from "../src/elements/stack-lab-trainer/body";
import type { DuelElement, StackLabElement, Stacklab, TrainerElement } from "./stacklab";

type OwnMembers<Tag> = Omit<Tag, keyof HTMLElement>;
/** The empty element in stacklab.js has `clip`, so the bodies of the other tags do not. */
type BodyMembers<Tag> = Omit<OwnMembers<Tag>, "clip">;
type Provides<Source extends Promised, Promised> = Source;

export type Checks = [
  Provides<StackLab, OwnMembers<StackLabElement>>,
  Provides<Duel, Omit<BodyMembers<DuelElement>, "winner" | "record">>,
  Provides<MatchBody, Omit<BodyMembers<DuelElement>, "disagreement">>,
  Provides<TrainerBody, BodyMembers<TrainerElement>>,
  Provides<typeof api, typeof Stacklab>,
];
