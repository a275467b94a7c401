// Describes an embed of any kind. The preview, the snippets and the downloads read only this.

import type { TagName } from "../../elements/common/tags";
import type { Changes, GameSettings, Message, Settings } from "../../engine/types";
import type { Sayable } from "../../engine/words";
import type { Site } from "../../store/site";

/** The engine has accepted all of this. */
export interface Embedding {
  tag: TagName;
  /** A switch is there with no value, or not at all, since minifiers strip the values of `autoplay` and `loop`. */
  attributes: Settings;
  /** What the tag starts from. When that changes, the preview starts again, as a reader's page would. */
  start: Settings;
  /** A saved file to put inside the tag. It is too long for a link, so links use the attributes in `linked`. */
  file?: { name: string; text: string; linked: Settings; difference: string };
  /** The user's own networks that the tag names, by name. They go inside the tag too, and a link cannot hold them. */
  models?: Record<string, string>;
  /** The figure's language: the author's choice, or else the site's. It is no attribute, since the engine reads those. */
  language?: { code: string; isChosen: boolean };
  /** The names of the parts that the tag loads, or that its reader can make it load. */
  parts: string[];
  /** Set if the embed is a single game. Its link then opens the Watch view. */
  game?: GameSettings;
  /** Whether the preview is short enough to stay in view on a phone. */
  isShort?: boolean;
  /** Whether it lacks `autoplay` only because its game was paused in another view. */
  isPausedElsewhere?: boolean;
  warnings: Sayable[];
  form(): unknown;
  /** Takes the attributes that the tag's own controls have given it, such as those of the next match. */
  adopt?(attributes: Settings): void;
}

/** The settings in the address, and a way to change them. `change` throws if the result could not be embedded. */
export interface EmbedChoices {
  site: Site;
  /** The Watch view's settings, and the Embed view's own. */
  watched: Settings;
  own: Settings;
  /** Changes the view's own settings, and with them the watched ones, if any are given. */
  change(own: Changes, watched?: Changes): void;
}

export interface EmbedKind {
  /** The name under which its figures are stored. It is the same in every language and version. */
  storedAs: string;
  label: Message;
  summary: Message;
  /** Throws if the choices are refused. */
  read(choices: EmbedChoices): Embedding;
}
