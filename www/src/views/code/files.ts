// An agent as a file: its code, under its name.

import catalog from "virtual:catalog";
import { engine } from "../../engine/local";
import { causeOf } from "../../engine/protocol";
import type { Script } from "../../engine/types";
import { refusal } from "../../engine/words";
import { download } from "../../ui/download";
import { specOf } from "../../ui/player-name";
import { readText } from "../../ui/read-text";
import type { ClassFile } from "./class-list";

async function textOf(file: File): Promise<string> {
  const limit = catalog.max_file_bytes;
  if (file.size > limit) throw refusal("this file is larger than the limit of {limit} bytes", { limit });
  return readText(file).catch((error) => {
    // If the file's name shows what it is, such as a Word document, the engine throws a more helpful error.
    engine.readSubmission(file.name, "// Any code");
    throw error;
  });
}

export async function readScript(file: File): Promise<Script> {
  const submission = engine.readSubmission(file.name, await textOf(file));
  if (submission.kind === "weights")
    throw refusal("this file holds data, not code. Open a file of weights in the Train tab");
  return { name: submission.name, source: submission.source };
}

/** A pupil may also hand in weights or a run from the Train view. */
export async function readClassFile(file: File): Promise<ClassFile> {
  const named = { file: file.name, name: file.name };
  try {
    const text = await textOf(file);
    const submission = engine.readSubmission(file.name, text);
    if (submission.kind === "code") return { ...named, name: submission.name, source: submission.source };
    const opened = engine.openFile(text);
    return { ...named, spec: specOf(opened), warnings: opened.warnings };
  } catch (error) {
    return { ...named, error: causeOf(error) };
  }
}

export function saveScript({ name, source }: Script): void {
  download(name, "js", source);
}
