// What can be embedded, by the word that the address has for it.

import { keyIn } from "../../../elements/common/tags";
import type { Settings } from "../../../engine/types";
import { EMBED_KEYS } from "../../../store/embed-keys";
import type { EmbedChoices, Embedding, EmbedKind } from "../embedding";
import { game, search } from "./board";
import { duel } from "./duel";
import { trainer } from "./trainer";
import { versus } from "./versus";

export const KINDS = { game, search, duel, versus, trainer };

/** A setting of another kind is kept for the way back to it. */
const OWN_KEYS = ["kind", ...Object.values(EMBED_KEYS).flat()];

export function kindOf({ kind = "game" }: Settings): EmbedKind {
  return KINDS[keyIn(KINDS, "embed.kind", kind)];
}

/** It throws what is wrong with the choices. */
export function readEmbedding(choices: EmbedChoices): Embedding {
  const embedding = kindOf(choices.own).read(choices);
  const unknown = Object.keys(choices.own).filter((key) => !OWN_KEYS.includes(key));
  return { ...embedding, warnings: [...embedding.warnings, ...unknown.map((key) => `embed.${key} has no effect`)] };
}
