// Turns an entry of www/src into the text of a classic script.

import { readFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { build, transform } from "esbuild";

export const { version } = JSON.parse(readFileSync("package.json", "utf8"));
export const target = ["safari16.4", "firefox113", "chrome111"];

export const bindingsPath = (engine) => resolve(`target/engine/${engine}/stacklab.js`);

/** Serves the `virtual:` modules of www/src/modules.d.ts, and style sheets as minified text. */
function virtualModules({ engine, values = {}, sources = {}, lends = [] }) {
  const lend = (name, index) =>
    name.startsWith("virtual:")
      ? `import m${index} from "${name}"; lent["${name}"] = m${index};`
      : `import * as m${index} from "${pathOf(name)}"; lent["${name}"] = m${index};`;
  const lending = [`import { lent } from "${pathOf("engine/files")}";`, ...lends.map(lend)].join("\n");
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^virtual:/ }, ({ path }) =>
      path === "virtual:bindings" ? { path: bindingsPath(engine) } : { path, namespace: "virtual" },
    );
    bundler.onLoad({ filter: /./, namespace: "virtual" }, ({ path }) => ({
      contents: { lending, ...sources }[path.slice(8)] ?? `export default ${JSON.stringify(values[path.slice(8)])}`,
      resolveDir: ".",
    }));
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true, target });
      return { contents: code, loader: "text" };
    });
  };
  return { name: "virtual modules", setup };
}

/** A module's name is its path within www/src, without the ending, or the name of a package. It has / on every system. */
const nameOf = (path) => relative("www/src", path).replaceAll(sep, "/").replace(/\.ts$/, "");
const pathOf = (name) => (name === "lit" ? name : `./www/src/${name}.ts`);

/** Leaves out the modules that `isLent` names, and lists those that the entry needs in `borrowed`. */
function borrowing(isLent, borrowed) {
  const setup = (bundler) =>
    bundler.onResolve({ filter: /./ }, ({ path, resolveDir, kind }) => {
      const name = path.startsWith(".") ? nameOf(resolve(resolveDir, path)) : path;
      if (kind === "entry-point" || !isLent(name)) return undefined;
      borrowed.add(name);
      return { path: name, external: true };
    });
  return { name: "borrowing", setup };
}

/** The source of `virtual:menu`. One literal makes the features of a move many times faster than a loop does. */
export function menuSource([pieces, features]) {
  return `export const pieces = ${JSON.stringify(pieces)}, featureCount = ${features.length};
    export const readFeatures = (numbers, at) => ({ ${features.map((name, index) => `${name}: numbers[at + ${index}]`)} });`;
}

/** `engine` names the build whose bindings it has, and `lends` the modules that it offers to its parts. */
export async function bundle(entry, settings, { plugins = [], ...options } = {}) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`www/src/${entry}.ts`],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: "iife",
    target,
    legalComments: "eof",
    define: { VERSION: JSON.stringify(version), ENGINE: JSON.stringify(settings.engine ?? "") },
    plugins: [...plugins, virtualModules(settings)],
    ...options,
  });
  // esbuild leaves tagged templates as they are, and a host page need not be in UTF-8.
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const sources = Object.keys(metafile.inputs).filter((path) => path.endsWith(".ts"));
  return { code: outputFiles[0].text.replace(/[^\0-\x7f]/g, escaped), modules: sources.map(nameOf) };
}

/** The text of a function that takes a way to borrow modules from the script, and returns the entry's exports. */
export async function borrower(entry, values, isLent, borrowed) {
  const { code } = await bundle(entry, { values }, { format: "cjs", plugins: [borrowing(isLent, borrowed)] });
  return `(require)=>{"use strict";const module={};${code}\nreturn module.exports}`;
}
