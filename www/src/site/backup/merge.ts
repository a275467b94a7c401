// Adds a backup's entries to those in storage. Nothing that is stored is lost, and a second import adds nothing.

import { causeOf } from "../../engine/protocol";
import { msg, refusal, type Sayable, t } from "../../engine/words";
import type { Storage } from "../../ui/storage";

export interface MergeHost {
  storage: Storage;
  newId(): string;
  /** Throws unless the text is a file of weights, a network or a run. */
  checkWeights(text: string): unknown;
}

export interface MergeReport {
  added: number;
  alreadyHere: number;
  /** For each entry that was left out, the reason. */
  problems: string[];
}

/** How one kind of entry is imported. Each function throws if its text is damaged. */
interface Kind {
  /** Its name in messages. */
  title: Sayable;
  /** Checks an imported text, and returns it in the form to store. */
  admit?(text: string, host: MergeHost): string;
  /** There may be any number of them, so two different ones with the same id are both kept. */
  isList?: boolean;
  /** Merges two texts. Without this function, the stored text stays. */
  join?(ours: string, theirs: string, id: string): string;
}

function versionOne(text: string) {
  const entry = JSON.parse(text);
  if (entry?.version !== 1) throw refusal("it is damaged, or was saved by a newer version of Stacklab");
  return entry;
}

/** Anyone can write a file, so its code must ask before it runs. */
function asForeignCode(text: string): string {
  const entry = versionOne(text);
  if (typeof entry.name !== "string" || typeof entry.source !== "string") throw refusal("it has no name or no code");
  return JSON.stringify({ ...entry, isForeign: true });
}

function asBest(text: string): string {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw refusal("it is not a positive number");
  return text;
}

/** Races and sabotage count seconds or pieces, of which fewer are better. */
function betterBest(ours: string, theirs: string, game: string): string {
  const lead = (Number(ours) - Number(theirs)) * (/^(sprint|cheese|sabotage),/.test(game) ? -1 : 1);
  return lead >= 0 ? ours : theirs;
}

/** Both ladders may count the same matches, so each count becomes the higher of the two, not their sum. */
function joinLadders(ours: string, theirs: string): string {
  const ladder = versionOne(ours);
  const levels = { ...ladder.levels };
  for (const [level, score] of Object.entries<Record<string, number>>(versionOne(theirs).levels)) {
    const higher = (count: string) => Math.max(levels[level]?.[count] ?? 0, Number(score[count]) || 0);
    levels[level] = { wins: higher("wins"), losses: higher("losses") };
  }
  return JSON.stringify({ ...ladder, levels });
}

function studiesIn(text: string): { label: string }[] {
  const studies = JSON.parse(text);
  const isWhole = Array.isArray(studies) && studies.every((study) => Array.isArray(study?.findings));
  if (!isWhole) throw refusal("it is not a list of results");
  return studies;
}

function joinStudies(ours: string, theirs: string): string {
  const known = studiesIn(ours);
  const others = studiesIn(theirs).filter((study) => !known.some(({ label }) => label === study.label));
  return JSON.stringify([...known, ...others]);
}

/** Admits a text as it is, once `check` has accepted it. */
function checkedBy(check: (text: string, host: MergeHost) => unknown) {
  return (text: string, host: MergeHost) => {
    check(text, host);
    return text;
  };
}

const asPlayerFile = checkedBy((text, host) => host.checkWeights(text));

/** By the word after `stacklab.` in a key. */
const KINDS = new Map<string, Kind>([
  ["file", { title: msg("A run or set of weights"), isList: true, admit: asPlayerFile }],
  ["network", { title: msg("A network"), isList: true, admit: asPlayerFile }],
  ["code", { title: msg("An agent"), isList: true, admit: asForeignCode }],
  ["trash", { title: msg("A deleted agent"), isList: true, admit: asForeignCode }],
  ["class", { title: msg("A student's file"), isList: true, admit: checkedBy(versionOne) }],
  ["marking", { title: msg("The table of the class's marks"), admit: checkedBy(versionOne) }],
  ["tuning", { title: msg("A tuning run"), admit: checkedBy(versionOne) }],
  ["keys", { title: msg("The choice of keys"), admit: checkedBy(versionOne) }],
  ["best", { title: msg("A personal best"), admit: asBest, join: betterBest }],
  ["ladder", { title: msg("The table of ladder results"), admit: checkedBy(versionOne), join: joinLadders }],
  ["findings", { title: msg("The list of Compare's results"), admit: checkedBy(studiesIn), join: joinStudies }],
]);

/** Whether two texts are the same entry. For code, the user's consent to run it is ignored. */
function isSame(kind: Kind, ours: string, theirs: string): boolean {
  try {
    return (kind.admit === asForeignCode ? asForeignCode(ours) : ours) === theirs;
  } catch {
    return false;
  }
}

/** What to store for an entry, unless it is there already. `before` is what storage held when the import began. */
function placeFor(key: string, text: string, kind: Kind, before: Map<string, string>, host: MergeHost) {
  const [, prefix = "", id = ""] = /^([^.]*\.[^.]*\.?)(.*)$/s.exec(key) ?? [];
  const theirs = kind.admit?.(text, host) ?? text;
  const ours = before.get(key);
  if (kind.isList) {
    const hasTwin = [...before].some(([other, text]) => other.startsWith(prefix) && isSame(kind, text, theirs));
    return hasTwin ? undefined : { key: ours === undefined ? key : prefix + host.newId(), text: theirs };
  }
  if (ours === undefined) return { key, text: theirs };
  if (ours === theirs) return undefined;
  if (!kind.join) throw refusal("this browser has a different one, which stays");
  const joined = kind.join(ours, theirs, id);
  return joined === ours ? undefined : { key, text: joined };
}

export function mergeBackup(entries: Map<string, string>, host: MergeHost): MergeReport {
  const report: MergeReport = { added: 0, alreadyHere: 0, problems: [] };
  const before = host.storage.read("");
  for (const [key, text] of entries) {
    const kind = KINDS.get(key.split(".")[1] ?? "") ?? {
      title: msg("The entry {entry}", { entry: JSON.stringify(key.slice(0, 60)) }),
    };
    try {
      const place = placeFor(key, text, kind, before, host);
      if (place && !host.storage.write(place.key, place.text)) {
        throw refusal("this browser's storage is full or forbidden");
      }
      report[place ? "added" : "alreadyHere"]++;
    } catch (error) {
      const isDamaged = error instanceof SyntaxError || error instanceof TypeError;
      report.problems.push(
        t("{what} was not imported: {cause}.", {
          what: kind.title,
          cause: isDamaged ? t("it is damaged") : causeOf(error),
        }),
      );
    }
  }
  return report;
}
