// The form in which a player sets the keys and the handling.

import { html } from "lit";
import { t, words } from "../engine/words";
import { field, fold } from "../ui/forms/fields";
import { warningNotes } from "../ui/forms/guarded";
import { COMMAND_NAMES, COMMANDS, type Command, isComposing } from "./key-bindings";
import { HANDLING_PARAMS, type KeyPreferences } from "./key-preferences";

/** The key of each command with its job, on one line. */
export function keyList(preferences: KeyPreferences, commands = COMMAND_NAMES): string {
  const entry = (name: Command) => {
    const second = preferences.keys.secondKeyName(name);
    const [key, action] = [preferences.keys.keyLabel(name), words(COMMANDS[name].label)];
    return second ? t("{key} {action} (or {second})", { key, action, second }) : `${key} ${action}`;
  };
  const bound = commands.filter((name) => preferences.keys.isBound(name));
  return bound.map((name) => entry(name).replaceAll(" ", "\u00a0")).join(" · ");
}

export class KeysForm {
  /** The command that the next key is for. */
  #awaited: Command | undefined;

  constructor(
    private preferences: KeyPreferences,
    private onChange: () => void,
    private commands = COMMAND_NAMES,
  ) {}

  render(): unknown {
    const { preferences } = this;
    const handling = HANDLING_PARAMS.map((param) =>
      field("keys", param, preferences.handling[param.key], (text) => preferences.setHandling(param.key, text)),
    );
    const content = html`<p class="hint">${t("Handling is how the piece responds while you hold a key. DAS is the delay before the key repeats. ARR is the time between repeats.")}</p>
      ${handling}
      <div class="stack keys">${this.commands.map((name) => this.#binding(name))}</div>
      <button @click=${() => preferences.reset()}>${t("Reset the keys and the handling")}</button>`;
    return [fold(t("Keys"), content, t("Controls and handling")), warningNotes(preferences.warnings)];
  }

  #await(command: Command | undefined): void {
    this.#awaited = command;
    this.onChange();
  }

  #binding(command: Command): unknown {
    const capture = (event: KeyboardEvent) => {
      if (this.#awaited !== command || event.code === "Tab" || isComposing(event)) return;
      event.preventDefault();
      this.#await(undefined);
      if (event.code !== "Escape") this.preferences.bind(command, event);
    };
    const listen = (event: Event) => {
      // Safari does not focus a button that is clicked.
      (event.currentTarget as HTMLElement).focus();
      this.#await(command);
    };
    const label = words(COMMANDS[command].label);
    const key = this.preferences.keys.keyLabel(command);
    return html`<div class="field">
      <span>${label}</span>
      <button aria-label=${t("{action} key: {key}", { action: label, key })} @click=${listen} @blur=${() => this.#await(undefined)}
        @keydown=${capture}>${this.#awaited === command ? t("Press a key") : key}</button>
    </div>`;
  }
}
