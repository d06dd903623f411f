// The manual's pages, and the code in them.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/workspace.mjs";

const FENCE = /^ *```(.*)\n([\s\S]*?)^ *```$/gm;

const within = (folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`);

export function pageAt(path) {
  const text = readFileSync(join(root, path), "utf8");
  const blocks = Array.from(text.matchAll(FENCE), ({ 1: language, 2: code, index }) => ({
    language,
    code,
    line: text.slice(0, index).split("\n").length,
  }));
  return { path, blocks, prose: text.replace(FENCE, "") };
}

export const pages = [
  ...["README.md", "CONTRIBUTING.md", "examples/README.md", ...within("docs")],
  ...[...within("packages"), ...within("apps")].map((folder) => `${folder}/README.md`),
]
  .filter((path) => path.endsWith(".md") && existsSync(join(root, path)))
  .map(pageAt);
