import { refusal } from "../engine/words";

/** A decoder puts U+FFFD in place of bad bytes, but valid text may have that character too. */
async function isValidUtf8(file: Blob): Promise<boolean> {
  const bytes = await file.arrayBuffer();
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** The text of a file in UTF-8, or in UTF-16 with a byte order mark. Rejects any other file. */
export async function readText(file: Blob): Promise<string> {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file, "utf-8");
  });
  if (reader.error) throw refusal("this file could not be read: {cause}", { cause: reader.error.message });
  const text = reader.result as string;
  if (text.includes("\0") || (text.includes("\uFFFD") && !(await isValidUtf8(file)))) {
    throw refusal("this is not UTF-8 text; save it as UTF-8");
  }
  return text;
}

/** A file of weights or of a run as text, or a model file of the command line as bytes. */
export async function readPlayerFile(file: Blob): Promise<string | Uint8Array> {
  const isModel = /^stacklab (value )?network/.test(await file.slice(0, 32).text());
  if (isModel || (file as File).name?.toLowerCase().endsWith(".model")) return new Uint8Array(await file.arrayBuffer());
  return readText(file);
}
