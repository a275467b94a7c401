// For a teacher: many agents' files at once, played on the same seeds, as one table.

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { SANDBOX_NOTE } from "../../code/consent-words";
import type { Settings } from "../../engine/types";
import { msg, t, words } from "../../engine/words";
import { StoredCollection } from "../../store/collection";
import type { Site } from "../../store/site";
import { download } from "../../ui/download";
import { figure } from "../../ui/format";
import { actionButton, filesButton } from "../../ui/forms/buttons";
import { textField } from "../../ui/forms/fields";
import { warningNotes } from "../../ui/forms/guarded";
import { tableHead } from "../../ui/table";
import { ClassList, type ListedFile } from "./class-list";
import { ClassGames, describeGames, Marking } from "./class-marks";
import { readClassFile } from "./files";

/** What the teacher has typed. */
interface MarkingChoices {
  seeds: string;
  rows?: string;
  cap?: string;
}

const USUAL_CHOICES: MarkingChoices = { seeds: "1-20" };
const UNSTORED = msg("This browser could not save the whole class. Export the table before you close the page.");

/** `game` has the mode. Throws if the engine refuses a choice. */
function gamesOf({ seeds, rows, cap }: MarkingChoices, game: Settings): ClassGames {
  return new ClassGames(
    { ...game, ...(cap !== undefined && { cap }), ...(rows !== undefined && !game.mode && { rows }) },
    seeds,
  );
}

export class ClassCard {
  #list: ClassList;
  #choices: StoredCollection<MarkingChoices>;
  #marking: Marking | undefined;
  /** The section starts open if a class is stored. */
  #startsOpen: boolean;
  /** What the last import left out because the class has it already, and what was removed last. */
  #repeated: string[] = [];
  #removed: ListedFile[] = [];

  constructor(
    private site: Site,
    private onChange: () => void,
  ) {
    this.#list = new ClassList(site.storage, onChange);
    this.#choices = new StoredCollection(
      site.storage,
      "stacklab.marking",
      (choices) => !!gamesOf(choices, {}),
      onChange,
    );
    this.#startsOpen = this.#list.entries.length > 0;
  }

  get #chosen(): MarkingChoices {
    return this.#choices.get("") ?? USUAL_CHOICES;
  }

  /** Stops marking on games that are no longer the chosen ones. */
  follow(game: Settings): void {
    if (this.#marking?.isRunning && this.#marking.games.key !== gamesOf(this.#chosen, game).key) this.#marking.stop();
  }

  /** `game` has the mode. */
  render(game: Settings): unknown {
    const games = gamesOf(this.#chosen, game);
    const { rules, cap } = games.course;
    const choice = (key: keyof MarkingChoices, label: string, value: string | number, help = "") => {
      const choose = (text: string) => {
        const choices = { ...this.#chosen, [key]: text.trim() };
        gamesOf(choices, game);
        this.#choices.put("", choices);
      };
      return textField(`class-${key}`, label, `${value}`, choose, help);
    };
    const listed = this.#list.byName;
    return html`<details class="class" ?open=${this.#startsOpen}>
      <summary>${t("Mark a class")} <span class="hint">${t("For teachers: test every student's agent on the same games")}</span></summary>
      <div class="stack">
        <div class="sliders">
          ${choice("seeds", t("Seeds"), this.#chosen.seeds, t("A seed decides the pieces of one game. Example: 1-20, 77"))}
          ${game.mode ? nothing : choice("rows", t("Board height"), rules.rows)} ${choice("cap", t("Piece cap"), cap)}
        </div>
        <div class="row">
          ${filesButton(t("Import the class's files"), (files) => this.#import(files))}
          ${listed.length > 0 ? this.#actions(listed, games) : nothing}
        </div>
        ${this.#notes(listed, games)} ${listed.length > 0 ? this.#table(listed, games) : nothing}
      </div>
    </details>`;
  }

  async #import(files: File[]): Promise<void> {
    this.#list.checkRoomFor(files.length);
    this.#repeated = [];
    // One at a time, since a file may be large.
    for (const file of files) if (!this.#list.add(await readClassFile(file))) this.#repeated.push(file.name);
    this.onChange();
  }

  #remove(listed: ListedFile[]): void {
    this.#removed = listed;
    this.#repeated = [];
    for (const [id] of listed) this.#list.remove(id);
  }

  #actions(listed: ListedFile[], games: ClassGames): unknown {
    const marking = this.#marking?.isRunning ? this.#marking : undefined;
    const unmarked = listed.filter(([, classFile]) => !games.resultOf(classFile));
    const ids = (unmarked.length > 0 ? unmarked : listed).map(([id]) => id);
    const toggle = async () => {
      this.onChange();
      if (marking) return marking.stop();
      this.#marking = new Marking(this.#list, games, this.site.scripts);
      await this.#marking.run(ids);
      this.onChange();
    };
    const save = () => download("class", "csv", games.toCsv(listed.map(([, classFile]) => classFile)));
    return html`${actionButton(marking ? t("Stop") : t("Run {count|# agent|# agents}", { count: ids.length }), toggle, { isPrimary: true })}
      ${actionButton(t("Export the table"), save, { isDisabled: unmarked.length === listed.length })}
      ${actionButton(t("Remove all"), () => this.#remove(listed))}`;
  }

  #notes(listed: ListedFile[], games: ClassGames): unknown {
    const earlier = listed.find(([, classFile]) => classFile.result && !games.resultOf(classFile))?.[1].result;
    const notes = [
      this.#list.unstored.size > 0 && UNSTORED,
      this.#repeated.length > 0 && t("The class already has these files: {files}.", { files: this.#repeated }),
      earlier &&
        !this.#marking?.isRunning &&
        t("Marks from games with other settings are hidden. Those settings were: {games}.", {
          games: describeGames(earlier),
        }),
    ];
    const removed = this.#removed;
    const putBack = () => {
      this.#removed = [];
      for (const [, classFile] of removed) this.#list.add(classFile);
      this.onChange();
    };
    const what =
      removed.length > 1
        ? t("{count} files were removed from the class.", { count: removed.length })
        : t("“{name}” was removed from the class.", { name: removed[0]?.[1].name });
    const undo = html`<div class="row notice" role="status">
      <span>${what}</span>${actionButton(t("Put back"), putBack)}
    </div>`;
    return html`${warningNotes(notes.flatMap((note) => note || []))} ${removed.length > 0 ? undo : nothing}`;
  }

  #table(listed: ListedFile[], games: ClassGames): unknown {
    const isMarked = this.#marking?.isRunning || listed.some(([, classFile]) => games.resultOf(classFile));
    const meanOf = ([, classFile]: ListedFile) => games.resultOf(classFile)?.marks?.mean ?? -1;
    const rows = this.#marking?.isRunning ? listed : [...listed].sort((a, b) => meanOf(b) - meanOf(a));
    const row = ([id, classFile]: ListedFile) => {
      const { name, source, warnings = [] } = classFile;
      const [marks, error] = [games.resultOf(classFile)?.marks, games.errorOf(classFile)];
      const capped = marks?.capped ? [t("{count|# game|# games} reached the piece cap", { count: marks.capped })] : [];
      const note = [...capped, ...warnings.map(words)].join("; ");
      return html`<tr>
        <th scope="row" translate="no">
          ${source ? html`<details><summary>${name}</summary><pre class="code">${source}</pre></details>` : name}
        </th>
        <td>${marks ? html`<b>${figure(marks.mean)}</b>` : "–"}</td>
        <td class=${error ? "note failed" : "note hint"}>${words(error ?? note)}</td>
        <td>${actionButton(t("Remove"), () => this.#remove([[id, classFile]]))}</td>
      </tr>`;
    };
    const unmarked = `${t("Press a name to read its code. No code runs until you press the Run button.")} ${words(SANDBOX_NOTE)}`;
    return html`<table class="marks">
      <caption class="hint">${isMarked ? games.description : unmarked}</caption>
      ${tableHead([t("Agent"), words(games.course.measure), t("Note"), t("File")])}
      <tbody>${repeat(rows, ([id]) => id, row)}</tbody>
    </table>`;
  }
}
