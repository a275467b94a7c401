// The kinds of embed, by the value of `embed.kind`.

import { keyIn } from "../../../elements/common/tags";
import type { Settings } from "../../../engine/types";
import { msg } from "../../../engine/words";
import { EMBED_KEYS } from "../../../store/embed-keys";
import type { EmbedChoices, Embedding, EmbedKind } from "../embedding";
import { languageParts, readLanguage } from "../figure-language";
import { modelsOf } from "../own-models";
import { scriptFolder } from "../script-folder";
import { game, search } from "./board";
import { duel } from "./duel";
import { trainer } from "./trainer";
import { versus } from "./versus";

export const KINDS = { game, search, duel, versus, trainer };

/** Other kinds' settings are allowed too, so that they are kept when the user switches back. */
const OWN_KEYS = ["kind", ...Object.values(EMBED_KEYS).flat()];

export function kindOf({ kind = "game" }: Settings): EmbedKind {
  return KINDS[keyIn(KINDS, "embed.kind", kind)];
}

/** Throws if the choices are refused. */
export function readEmbedding(choices: EmbedChoices): Embedding {
  const language = readLanguage(choices.own);
  const embedding = kindOf(choices.own).read(choices);
  scriptFolder(choices.own);
  const unknown = Object.keys(choices.own).filter((key) => !OWN_KEYS.includes(key));
  const warnings = [
    ...embedding.warnings,
    ...unknown.map((key) => msg("The link's setting {key} has no effect.", { key: `embed.${key}` })),
  ];
  const parts = [...embedding.parts, ...languageParts(language.code)];
  return { ...embedding, language, parts, models: modelsOf(choices.site, embedding.attributes), warnings };
}
