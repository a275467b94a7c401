// What every kind of embed comes to. The preview, the snippets and the downloads read this, and know no kind.

import type { TagName } from "../../elements/common/tags";
import type { Changes, Settings, Understanding } from "../../engine/types";
import type { Site } from "../../store/site";

/** Nothing is in here that the engine has not accepted. */
export interface Embedding {
  tag: TagName;
  /** A switch is there with no value, or not at all, since minifiers strip the values of `autoplay` and `loop`. */
  attributes: Settings;
  /** What the tag starts from. When that changes, the preview starts again, as a reader's page would. */
  start: Settings;
  /** A saved file that goes inside the tag. No link has room for one, so `linked` are the attributes for those. */
  file?: { name: string; text: string; linked: Settings; difference: string };
  /** The names of the parts that the tag loads, or that its reader can make it load. */
  parts: string[];
  /** The game, if a board is the heart of it: a PNG or GIF can then stand in, and its link opens the Watch view. */
  game?: Understanding;
  /** Whether the preview is short enough to stay in view on a phone. */
  isShort?: boolean;
  warnings: string[];
  form(): unknown;
  /** Takes the attributes that the tag's own controls have given it, such as those of the next match. */
  adopt?(attributes: Settings): void;
}

/** What the address says, and how a form changes it. A change with which nothing could be embedded throws. */
export interface EmbedChoices {
  site: Site;
  /** The Watch view's settings, and the Embed view's own. */
  watched: Settings;
  own: Settings;
  /** Changes the view's own settings, and with them the watched ones, if any are given. */
  change(own: Changes, watched?: Changes): void;
}

export interface EmbedKind {
  label: string;
  summary: string;
  /** It throws what is wrong with the choices. */
  read(choices: EmbedChoices): Embedding;
}
