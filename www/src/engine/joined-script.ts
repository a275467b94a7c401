// Joins the script and some of its parts into one file. The build makes stacklab-all.js so, and the Embed view its downloads.

interface JoinedScript {
  version: string;
  run(): void;
}

/**
 * A page may have several joined scripts, and only one can define the tags. Those of one version share their parts.
 * Among versions, the newest runs, unless only an older one has every part.
 *
 * The text of this function goes into the file, so it may use nothing else of this module.
 */
function start(own: JoinedScript): void {
  const page = globalThis as { stacklabScripts?: JoinedScript[]; stacklabParts?: object; document?: Document };
  const scripts = page.stacklabScripts ?? [];
  page.stacklabScripts = scripts;
  scripts.push(own);

  const partsOf = ({ version }: JoinedScript) =>
    Object.keys(page.stacklabParts ?? {}).flatMap((file) => file.split(`stacklab-${version}-`).slice(1));
  const hasEveryPart = (script: JoinedScript) =>
    scripts.flatMap(partsOf).every((part) => partsOf(script).includes(part));
  const runBest = () => {
    scripts.sort((one, other) => other.version.localeCompare(one.version, "en", { numeric: true }));
    (scripts.find(hasEveryPart) ?? scripts[0])?.run();
  };

  const tags = [...(page.document?.scripts ?? [])];
  const place = tags.indexOf(page.document?.currentScript as HTMLScriptElement);
  const isAnother = ({ src }: HTMLScriptElement) =>
    src !== tags[place]?.src && /stacklab-(all|figures)[^/]*$/.test(src);
  const isAnotherDue = place >= 0 && document.readyState !== "complete" && tags.slice(place).some(isAnother);
  // The last of them makes the choice. The event is for the case that it fails to load.
  if (isAnotherDue) addEventListener("load", runBest);
  else runBest();
}

/** `script` and `parts` are the texts of the files. */
export function joinedScript(version: string, script: string, parts: string[]): string {
  return `/*! Stacklab ${version}, MIT licence */
${parts.join("\n")}
(${start})({version:"${version}",run(){${script}}});
`;
}
