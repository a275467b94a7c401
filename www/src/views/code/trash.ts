// Deleted agents, which stay in storage until the user deletes them for good.

import { html, nothing } from "lit";
import { t } from "../../engine/words";
import { newId, StoredCollection } from "../../store/collection";
import type { OwnScript, SavedScripts } from "../../store/scripts";
import type { Site } from "../../store/site";
import { actionButton } from "../../ui/forms/buttons";
import { fold } from "../../ui/forms/fields";

type Deleted = Pick<OwnScript, "id" | "name" | "source" | "isForeign">;

export interface TrashListener {
  changed(): void;
  restored(script: OwnScript): void;
  /** No agent with this id is left, in the list or in the trash. */
  erased(id: string): void;
}

const isWhole = ({ id, name, source }: Deleted) => [id, name, source].every((text) => typeof text === "string");

export class Trash {
  #scripts: SavedScripts;
  /** Their keys are not the agents' ids, since two tabs may each delete a version of one agent. */
  #deleted: StoredCollection<Deleted>;
  /** The key of the one that this page deleted last. */
  #latest = "";

  constructor(
    { storage, scripts }: Site,
    private listener: TrashListener,
  ) {
    this.#scripts = scripts;
    this.#deleted = new StoredCollection(storage, "stacklab.trash.", isWhole, listener.changed);
  }

  add({ id, name, source, isForeign }: OwnScript): void {
    // Remove it first, so that full storage has room for the copy.
    this.#scripts.remove(id);
    this.#latest = newId();
    this.#deleted.put(this.#latest, { id, name, source, isForeign });
  }

  /** Offers to undo the last deletion. */
  notice(): unknown {
    const key = this.#latest;
    const deleted = this.#deleted.get(key);
    if (!deleted) return nothing;
    const warning = this.#deleted.unstored.has(key)
      ? t("The browser's storage is full. After you leave this page, you cannot restore this agent.")
      : "";
    return html`<div class="row notice" role="status">
      <span>${t("“{name}” was deleted.", { name: deleted.name })} ${warning}</span>
      ${actionButton(t("Bring it back"), () => this.#restore(key, deleted))}
    </div>`;
  }

  list(): unknown {
    const { newestFirst } = this.#deleted;
    const row = ([key, deleted]: [string, Deleted]) => html`<div class="row deleted">
      <details class="grow" translate="no"><summary>${deleted.name}</summary><pre class="code">${deleted.source}</pre></details>
      ${actionButton(t("Restore"), () => this.#restore(key, deleted))}
      ${actionButton(t("Erase forever"), () => this.#erase(key, deleted))}
    </div>`;
    const { length } = newestFirst;
    return length > 0
      ? fold(t("Deleted agents"), newestFirst.map(row), t("{count|# agent|# agents}", { count: length }))
      : nothing;
  }

  /** Another tab may have gone on writing the agent. That text stays, and the deleted one comes back beside it. */
  #restore(key: string, deleted: Deleted): void {
    const living = this.#scripts.get(deleted.id);
    this.#deleted.remove(key);
    const script = living ? { ...deleted, id: newId(), name: this.#copyName(deleted.name) } : deleted;
    this.listener.restored(living?.source === deleted.source ? living : this.#scripts.put(script));
  }

  /** Names have a limit of 200 characters. */
  #copyName(name: string): string {
    return t("{name} (restored)", { name: [...name].slice(0, 180).join("") });
  }

  #erase(key: string, { id }: Deleted): void {
    this.#deleted.remove(key);
    const others = [...this.#scripts.entries, ...this.#deleted.entries.map(([, deleted]) => deleted)];
    if (others.every((other) => other.id !== id)) this.listener.erased(id);
  }
}
