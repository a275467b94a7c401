// Bundles the engines in target/engine into the static site in dist/.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { zlibAsync } from "@gfx/zopfli";
import { articleFiles } from "./articles.mjs";
import { LANGUAGE_CODES, languageNames, messagesOf } from "./languages.mjs";
import { sitePages } from "./previews.mjs";
import { bindingsPath, borrower, bundle, menuSource, version } from "./scripts.mjs";
import { reportEmbed, reportModern } from "./sizes.mjs";

const MODELS = {
  risk: "network/shipped",
  attack: "value/attack",
  dig: "value/dig",
  score: "value/score",
  classic: "value/classic",
  match: "value/match",
  "tetrio-attack": "value/tetrio-attack",
  "tetrio-match": "value/tetrio-match",
  "first-match": "value/first-match",
  "first-score": "value/first-score",
};
/** The parts that are code, each with the folder of www/src that has its entry, `part.ts`. */
const CODE_PARTS = {
  clip: "elements/clip",
  code: "code",
  duel: "elements/stack-lab-duel",
  fullscreen: "elements/full-screen",
  hamming: "elements/stack-lab/network",
  "risk-map": "elements/stack-lab/risk",
  sabotage: "elements/stack-lab/sabotage",
  search: "elements/stack-lab/search",
  trainer: "elements/stack-lab-trainer",
  versus: "elements/stack-lab-duel/match",
  video: "elements/clip/video",
};
/** The views that are loaded on demand. Watch is in site.js itself. */
const LATER_VIEWS = readdirSync("www/src/views").filter((name) => !["common", "watch"].includes(name));

const LICENCE = `/*! Stacklab ${version}, MIT licence */`;

const wasmOf = (engine) => readFileSync(`target/engine/${engine}/engine.wasm`);
const partFile = (name) => `stacklab-${version}-${name}.js`;

/** A model in the order that compresses best. `install` in src/eval/shipped.rs describes it, and undoes it. */
function modelOf(name) {
  const file = readFileSync(`src/eval/${MODELS[name]}.model`);
  const units = 48;
  return Buffer.concat(Array.from({ length: units }, (_, unit) => file.filter((_, place) => place % units === unit)));
}

/** Zopfli is slow, but packs a few per cent tighter than zlib. It is for what has a budget. */
const tightly = (bytes) => zlibAsync(bytes, { numiterations: 5, blocksplittingmax: 100 });
const packed = async (bytes, deflate) => Buffer.from(await deflate(bytes)).toString("base64");

// Forms are built from the engine's declarations. Reading them now lets a form show before the engine starts.
const lab = await import(pathToFileURL(bindingsPath("lab")));
lab.initSync({ module: wasmOf("lab") });
const fightAt = (level) => lab.understandMatch({ rival: "reader", level: `${level}` });
const declarations = {
  catalog: lab.catalog(),
  trainers: lab.trainers(),
  handling: lab.handling(),
  languages: languageNames(),
  "level-agents": fightAt(1).ladder.map((_, index) => fightAt(index + 1).specs[0]),
};

const sources = { menu: menuSource(lab.moveListNames()) };
const sandbox = (await bundle("code/sandbox/worker", { engine: "lab", sources })).code;

/** An engine and its worker, as a script carries them. */
async function buildOf(engine, deflate) {
  const { code } = await bundle("engine/worker", { engine });
  return { engine, worker: code, wasm: await packed(wasmOf(engine), deflate) };
}

/** A classic script that holds a build and an entry's code, and lends some of its modules to its parts. */
async function script(entry, build, lends, options) {
  const values = { ...build, ...declarations };
  return { ...build, ...(await bundle(entry, { engine: build.engine, values, lends: [...lends] }, options)) };
}

/** A classic script that registers a value for `engine/files.ts` to find. */
const entering = (file, value) => `(globalThis.stacklabParts??={})["${file}"]=${value};`;

/** The part is its own worker file too. */
function enginePart({ engine, wasm, worker }) {
  const entry = entering(partFile(engine), JSON.stringify({ wasm, worker }));
  return [partFile(engine), `if(typeof importScripts==="function"){${worker}}else ${entry}`];
}

/** A part that holds a model or a language. */
async function dataPart(name, bytes) {
  return [partFile(name), entering(partFile(name), JSON.stringify({ wasm: await packed(bytes, deflateSync) }))];
}

async function codePart(file, entry, isLent, borrowed) {
  return [file, entering(file, `{code:${await borrower(entry, { ...declarations, sandbox }, isLent, borrowed)}}`)];
}

/** The worker for other people's front ends is one file, with its engine and the network of each rule set inside. */
async function botScript({ engine, wasm }) {
  const models = await Promise.all(["match", "tetrio-match"].map((name) => packed(modelOf(name), deflateSync)));
  const values = { wasm, models };
  return (await bundle("tbp", { engine, values }, { banner: { js: LICENCE } })).code;
}

const builds = {
  embed: await buildOf("embed", tightly),
  formats: await buildOf("formats", deflateSync),
  modern: await buildOf("modern", tightly),
  lab: await buildOf("lab", deflateSync),
};

// Each module that stacklab.js shares with its parts costs bytes, so it shares only those that hold workers or files.
const embedModules = (await script("embed", builds.embed, [])).modules;
const isLentByEmbed = (name) =>
  name === "virtual:catalog" || (name.startsWith("engine/") && embedModules.includes(name));
const lentByEmbed = new Set();
const parts = await Promise.all([
  ...[builds.formats, builds.modern, builds.lab].map(enginePart),
  ...Object.keys(MODELS).map((name) => dataPart(name, modelOf(name))),
  ...LANGUAGE_CODES.map((code) => dataPart(`lang-${code}`, Buffer.from(JSON.stringify(messagesOf(code))))),
  ...Object.entries(CODE_PARTS).map(([name, folder]) =>
    codePart(partFile(name), `${folder}/part`, isLentByEmbed, lentByEmbed),
  ),
]);

// The checksum in the name keeps a cached site.js from meeting the engine of another build.
const siteEngine = Buffer.from(builds.lab.wasm, "base64");
const siteEngineFile = `site-engine-${createHash("sha256").update(siteEngine).digest("hex").slice(0, 8)}.bin`;
const siteBuild = { ...builds.lab, wasm: "", "engine-file": siteEngineFile };
const siteModules = (await script("site/main", siteBuild, [])).modules;
const isLentBySite = (name) => ["lit", "virtual:catalog", ...siteModules].includes(name);
const lentBySite = new Set(lentByEmbed);
const views = await Promise.all([
  ...LATER_VIEWS.map((name) => codePart(`site-${name}.js`, `views/${name}/index`, isLentBySite, lentBySite)),
  codePart("site-effect.js", "views/watch/effect/part", isLentBySite, lentBySite),
]);

// The guard makes the script harmless when it is loaded twice, and on a server, even one that imitates a document.
const guard =
  'if(typeof matchMedia!=="undefined"&&typeof customElements!=="undefined"&&!customElements.get("stack-lab")){';
const embed = await script("embed", builds.embed, [...lentByEmbed].sort(), {
  banner: { js: LICENCE + guard },
  footer: { js: "}" },
});
// The only lines that are left to indent are those of HTML templates.
embed.code = embed.code.replace(/\n +/g, "\n");
const site = await script("site/main", siteBuild, [...lentBySite].sort());

const hosted = {
  [`stacklab-${version}.js`]: embed.code,
  [`stacklab-${version}-worker.js`]: embed.worker,
  ...Object.fromEntries(parts),
};
// The Embed view joins its downloads with the same code.
const joining = await bundle("engine/joined-script", {}, { format: "esm" });
const { joinedScript } = await import(`data:text/javascript,${encodeURIComponent(joining.code)}`);
const partTexts = parts.map(([, text]) => text);
// A bundler follows only an import whose name is spelled out.
const imports = parts.map(([file]) => `globalThis.stacklabParts["${file}"] ??= () => import("./${file}");`);
const files = {
  ...hosted,
  ...Object.fromEntries(views),
  ...sitePages(process.env.SITE_URL),
  ...(await articleFiles(process.env.SITE_URL, declarations)),
  "stacklab.js": embed.code,
  "stacklab-all.js": joinedScript(version, embed.code, partTexts),
  "stacklab-worker.js": embed.worker,
  "stacklab.mjs": readFileSync("www/package/stacklab.mjs", "utf8").replace("// PARTS", imports.join("\n")),
  "stacklab-tbp.js": await botScript(builds.lab),
  "site.js": site.code,
  [siteEngineFile]: siteEngine,
  "site-worker.js": site.worker,
  "frame.js": (await bundle("frame", { values: declarations })).code,
  // The Embed view offers these for download, and a page on file:// can load a script but not fetch one.
  "stacklab-source.js": `globalThis.stacklabSources=${JSON.stringify(hosted)};`,
};

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const name of ["page.css", "icon.svg"]) {
  cpSync(`www/${name}`, `dist/${name}`);
}
cpSync("www/package/stacklab.d.ts", "dist/stacklab.d.ts");
for (const [file, text] of Object.entries(files)) writeFileSync(`dist/${file}`, text);

reportEmbed(embed, modelOf("risk"));
reportModern({
  script: embed.code,
  engine: hosted[partFile("modern")],
  model: hosted[partFile("attack")] + hosted[partFile("risk")],
});
