// A class's agents on the same seeds: each is played by itself, so that one which fails stops no other.

import { checked } from "../../engine/checked";
import { engine } from "../../engine/local";
import { cores, Pool } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import { runTasks, withSandboxes } from "../../engine/tasks";
import type { Settings, TaskResult, TrainingTask } from "../../engine/types";
import { msg, type Sayable, t, words } from "../../engine/words";
import type { SavedScripts } from "../../store/scripts";
import { csv } from "../../ui/csv";
import { rulesInWords } from "../common/rules";
import type { ClassFile, ClassList, ClassResult } from "./class-list";

const CRASHED = msg("The page crashed earlier while this agent was playing. The agent was skipped this time.");
/** The CSV column of the mean. Its name is the same in every language. */
const MEAN_COLUMNS: Record<string, string> = {
  research: "lines_a_game",
  cheese: "rows_dug_a_piece",
  modern: "attack_a_piece_of_the_cap",
};

/** The games that a class is marked on. Marks from any others are never shown beside them. */
export class ClassGames {
  readonly course: TrainingTask;
  readonly seeds: string[];
  /** It is equal for the same games, however their seeds were written. */
  readonly key: string;

  constructor(
    readonly settings: Settings,
    readonly writtenSeeds: string,
  ) {
    this.course = engine.understandCourse(settings);
    this.seeds = engine.parseSeeds(writtenSeeds);
    const { rules, cap } = this.course;
    this.key = `${rules.mode} ${rules.rows} ${cap} ${this.seeds}`;
  }

  get description(): string {
    const { rules, cap } = this.course;
    const facts = { count: this.seeds.length, seeds: this.writtenSeeds, rules: rulesInWords(rules), cap };
    return t(
      "{count|# game|# games} each, on {count|seed|seeds} {seeds}: {rules}, at most {cap|# piece|# pieces}",
      facts,
    );
  }

  resultOf({ result }: ClassFile): ClassResult | undefined {
    return result?.games === this.key ? result : undefined;
  }

  errorOf(classFile: ClassFile): Sayable | undefined {
    return classFile.error ?? this.resultOf(classFile)?.error;
  }

  /** A row for each file, with a column for each seed. */
  toCsv(classFiles: ClassFile[]): string {
    const { cap, rules } = this.course;
    const column = MEAN_COLUMNS[rules.mode] ?? "mean";
    const row = (classFile: ClassFile) => {
      const marks = this.resultOf(classFile)?.marks;
      return [
        ...[
          classFile.name,
          marks?.mean ?? "",
          marks?.capped ?? "",
          words(this.errorOf(classFile)) || (marks ? "" : t("not played")),
        ],
        ...[rules.mode, rules.rows, cap],
        ...this.seeds.map((_, game) => marks?.each[game] ?? ""),
      ];
    };
    const seeds = this.seeds.map((seed) => `seed_${seed}`);
    return csv([["agent", column, "capped", "error", "mode", "rows", "cap", ...seeds], ...classFiles.map(row)]);
  }
}

/** The games that a stored result is of. */
export function describeGames({ given, description = "" }: ClassResult): string {
  return (given && checked(() => new ClassGames(...given).description).value) ?? description;
}

export class Marking {
  #pool = new Pool(1);

  constructor(
    private list: ClassList,
    readonly games: ClassGames,
    private scripts: SavedScripts,
  ) {}

  get isRunning(): boolean {
    return !this.#pool.isClosed;
  }

  /** Plays the files with these ids, and stores each result as it comes. */
  async run(ids: string[]): Promise<void> {
    const waiting = ids.values();
    const lane = async () => {
      for (const id of waiting) if (this.isRunning) await this.#mark(id);
    };
    await Promise.all(Array.from({ length: cores }, lane));
    this.stop();
  }

  stop(): void {
    this.#pool.close();
  }

  async #mark(id: string): Promise<void> {
    const classFile = this.list.get(id);
    if (!classFile) return;
    const outcome = await this.#play(classFile).catch((error) => ({ error: causeOf(error) }));
    const { key, settings, writtenSeeds } = this.games;
    // Stopping fails the games, and the teacher may have removed the file meanwhile.
    if (!this.isRunning || !this.list.get(id)) return;
    this.list.put(id, { ...classFile, result: { games: key, given: [settings, writtenSeeds], ...outcome } });
  }

  async #play(classFile: ClassFile): Promise<Pick<ClassResult, "marks" | "error">> {
    const { source, spec } = classFile;
    if (source) {
      // Otherwise one pupil's code could keep the rest of the class from ever being marked.
      if (!classFile.result && (await this.scripts.hasCrashed(source))) return { error: CRASHED };
      this.scripts.trust(source, "now");
    }
    const agent = source ? engine.packCode("", source) : spec;
    if (!agent) return {};
    const task = { course: this.games.settings, agent, seeds: this.games.seeds };
    const [marks] = await withSandboxes(this.#pool, [agent], (pool) =>
      runTasks<TaskResult>(pool, "SeededGamesTask", [task]),
    );
    const { each, mean, capped } = marks as TaskResult;
    return { marks: { each, mean, capped } };
  }
}
