// How much room a tag needs on someone else's page, whatever the size of the author's own screen.

import { applySettings } from "../../elements/common/attributes";
import { TAGS } from "../../elements/common/tags";
import { StackLab } from "../../elements/stack-lab/stack-lab";
import { loadLanguage } from "../../engine/language";
import type { Embedding } from "./embedding";
import { figureLanguage } from "./figure-language";

/** In pixels. */
export interface Heights {
  /** The tag's own, in the column of an article. */
  tag: number;
  /** The height of an iframe that fits the tag both in an article and on a phone, where its board shrinks. */
  frame: number;
}

const ARTICLE = "width: 700px";
const PHONE = "width: 320px; --stacklab-board-height: 220px";

/** Measures a hidden copy of the tag, which is removed before the page is next drawn. */
async function heightIn(style: string, embedding: Embedding): Promise<number> {
  const { tag, attributes } = embedding;
  const model = document.createElement(TAGS[tag].name);
  applySettings(model, attributes, TAGS[tag].attributes);
  model.lang = figureLanguage(embedding);
  model.style.cssText = `position: fixed; visibility: hidden; --stacklab-padding: initial; ${style}`;
  document.body.append(model);
  // The other tags have their height as soon as they are in the page.
  if (model instanceof StackLab) await model.updateComplete;
  const { height } = model.getBoundingClientRect();
  model.remove();
  return Math.ceil(height);
}

export async function measureHeights(embedding: Embedding): Promise<Heights> {
  await loadLanguage(figureLanguage(embedding));
  const [tag, onPhone] = await Promise.all([heightIn(ARTICLE, embedding), heightIn(PHONE, embedding)]);
  return { tag, frame: Math.max(tag, onPhone) };
}
