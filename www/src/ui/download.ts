// Hands a file to the user.

const TYPES = {
  csv: "text/csv;charset=utf-8",
  gif: "image/gif",
  html: "text/html;charset=utf-8",
  js: "text/javascript;charset=utf-8",
  json: "application/json",
  model: "application/octet-stream",
  mp4: "video/mp4",
  png: "image/png",
  svg: "image/svg+xml",
  webm: "video/webm",
};
const MAX_NAME_LENGTH = 60;

/** `name` may be any text that a user typed. Characters that a file system might refuse are replaced. */
export function download(name: string, extension: keyof typeof TYPES, contents: BlobPart): void {
  const letters = [...name.replace(/[^\p{L}\p{M}\p{N}_=.-]+/gu, "-")].slice(0, MAX_NAME_LENGTH);
  const stem = letters.join("").replace(/^[.-]+|[.-]+$/g, "") || "stacklab";
  // Without a byte order mark, Excel reads a CSV in the system's own encoding.
  const mark = extension === "csv" ? "\uFEFF" : "";
  const href = URL.createObjectURL(new Blob([mark, contents], { type: TYPES[extension] }));
  Object.assign(document.createElement("a"), { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves a clip or a still picture, with the ending that fits its type. */
export function downloadPicture(name: string, picture: Blob): void {
  download(name, picture.type.split("/")[1] as keyof typeof TYPES, picture);
}
