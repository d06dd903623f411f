// The two ways to install gbt, each done once. Bundlers and frameworks are installed once too, in
// the folder above both, and each case is a folder within one.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { root } from "../../scripts/workspace.mjs";
import { fromTarballs, install, project, run, scratch, wholeTarball } from "./scratch.js";

const TOOLS = {
  "@swc/core": "1.16.32",
  "@swc/jest": "0.2.39",
  esbuild: "0.28.2",
  jest: "30.5.2",
  next: "16.5.3",
  react: "19.3.1",
  "react-dom": "19.3.1",
  webpack: "5.114.5",
  // The last for Node 20. It brings Miniflare and workerd.
  wrangler: "4.86.0",
};

export const SOURCES = [
  { title: "the packages' tarballs", name: "parts", kit: "@gbt/kit" },
  { title: "the repository's tarball", name: "whole", kit: "gbt" },
];

function installedOnce(name, manifestOf, ...flags) {
  const folder = join(scratch, name);
  if (!existsSync(join(folder, "node_modules"))) install(project(name, manifestOf()), ...flags);
  return folder;
}

/** A project that has gbt from this source. */
export function appOf({ name }) {
  const manifestOf = () =>
    name === "parts" ? fromTarballs("kit") : { dependencies: { gbt: `file:${wholeTarball()}` } };
  return installedOnce(`apps/${name}`, manifestOf, "--no-package-lock");
}

/** The path of a file among the installed tools. */
export const tool = (path) =>
  join(
    installedOnce("apps", () => ({ dependencies: TOOLS })),
    "node_modules",
    path,
  );

export const programText = (name) =>
  readFileSync(new URL(`programs/${name}`, import.meta.url), "utf8");

/** A folder in the source's project with these files and work.mjs, in which "gbt" becomes the source's name for it. */
export function caseOf(source, name, files) {
  const folder = join(appOf(source), name);
  for (const [file, text] of Object.entries({ "work.mjs": programText("work.mjs"), ...files })) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text.replaceAll(/"gbt(?=["/])/g, `"${source.kit}`));
  }
  return folder;
}

/** What work.mjs gives under plain Node, on one thread. */
export function usualResults() {
  const file = join(scratch, "usual.json");
  if (!existsSync(file)) {
    const main = `import { work } from "./work.mjs";
console.log(JSON.stringify((await work(1)).results));`;
    writeFileSync(file, run(caseOf(SOURCES[0], "usual", { "main.js": main }), "node", "main.js"));
  }
  return JSON.parse(readFileSync(file, "utf8"));
}

/** A warning that the bundle has one thread. */
export const BUNDLED = /^A worker thread failed, so gbt uses fewer threads: .*Mark gbt as external/;

/** Rewrites an installed file until the end of the test. A `change` that gives nothing removes it. */
export function whileChanged(source, path, change) {
  const isNested = source.name === "whole" && path.startsWith("@gbt/");
  const file = join(appOf(source), "node_modules", isNested ? "gbt/dist/node_modules" : "", path);
  const before = readFileSync(file, "utf8");
  onTestFinished(() => writeFileSync(file, before));
  const after = change(before);
  if (after === undefined) rmSync(file);
  else writeFileSync(file, after);
}

/** The block of code on a page of the manual that starts with this line. */
export function blockOf(page, line) {
  const text = readFileSync(join(root, page), "utf8");
  return text.split(/^```\w*\n/m).find((block) => block.startsWith(`${line}\n`));
}
