// How any tag starts, and its theme.

import { html } from "lit";
import { engine } from "../../engine/local";
import type { Changes } from "../../engine/types";
import { t } from "../../engine/words";
import { checkbox, choiceField, fold, type Option } from "../../ui/forms/fields";
import { isOn } from "../../ui/settings";
import type { EmbedChoices } from "./embedding";

/** `autoplay` is the default, used unless the author has chosen. Throws if the theme is refused. */
export function playbackAttributes({ own }: EmbedChoices, autoplay = "on"): Changes {
  const { theme = "auto" } = own;
  engine.understand({ theme });
  const word = theme.trim().toLowerCase();
  return { theme: word === "auto" ? undefined : word, autoplay: asSwitch(own.autoplay ?? autoplay) };
}

/** Whether `autoplay` is off by the default that another view gives, and not by the author's choice. */
export function isPausedElsewhere({ own }: EmbedChoices, autoplay = "on"): boolean {
  return own.autoplay === undefined && !isOn(autoplay);
}

export function asSwitch(value: string | undefined): "" | undefined {
  return isOn(value) ? "" : undefined;
}

export function switchField({ change }: EmbedChoices, key: string, label: string, on: boolean): unknown {
  return checkbox(`embed-${key}`, label, on, (on) => change({ [key]: on ? "on" : "off" }));
}

export function themeField({ change }: EmbedChoices, theme = "auto"): unknown {
  const options: Option[] = [
    ["auto", t("theme::auto")],
    ["light", t("theme::light")],
    ["dark", t("theme::dark")],
  ];
  return choiceField("embed-theme", t("Theme"), options, theme, (theme) => change({ theme }));
}

/** `fields` are those of one kind of tag, and stand first. */
export function playbackFold(choices: EmbedChoices, { autoplay, theme }: Changes, fields: unknown): unknown {
  const content = html`${fields} ${switchField(choices, "autoplay", t("Start by itself"), autoplay !== undefined)}
    ${themeField(choices, theme)}`;
  return fold(t("Speed, start and theme"), content);
}
