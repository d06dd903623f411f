// What the manual says exists, does: exports, codes, flags and the targets of links.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { publicEntries, root } from "../../scripts/workspace.mjs";
import { pageAt, pages } from "./pages.js";

const matches = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

/** By heading, the names in the first column of the reference's tables. */
const listed = new Map(
  pageAt("docs/api.md")
    .prose.split(/^#+ /m)
    .map((section) => [
      section.split("\n")[0].replaceAll("`", ""),
      matches(section, /^\|([^|]*)/gm).flatMap((cell) => matches(cell, /`(\w+)[^`]*`/g)),
    ]),
);

test("the API reference has a section for each public entry, and no other", () => {
  const sections = [...listed.keys()].filter((heading) => heading.startsWith("@gbt/"));
  expect(sections.sort()).toEqual(publicEntries.map(({ name }) => name).sort());
});

test.each(publicEntries)("it lists exactly the exports of $name", async ({ name, types, code }) => {
  const text = readFileSync(types, "utf8");
  const exported = [
    ...matches(text, /^export (?:type )?\{([^}]*)\}/gm).flatMap((list) =>
      matches(list, /(\w+)\s*(?:,|$)/g),
    ),
    ...matches(text, /^export (?:declare )?\w+ (\w+)/gm),
  ];
  // The patterns above miss nothing.
  expect(text).not.toMatch(/^export (type )?\*/m);
  const values = Object.keys(await import(pathToFileURL(code).href));
  expect(exported).toEqual(expect.arrayContaining(values));

  expect(listed.get(name).sort()).toEqual([...new Set(exported)].sort());
});

test.each([
  ["Error codes", "errors"],
  ["Warning codes", "warnings"],
])("it lists exactly the %s", (heading, file) => {
  const declared = readFileSync(join(root, `packages/core/dist/messages/${file}.d.ts`), "utf8");
  const [, ...codes] = listed.get(heading);
  expect(codes.sort()).toEqual(matches(declared, /"([A-Z_]+)"/g).sort());
});

test("the command's synopsis has every command, and only flags that they take", () => {
  const help = (...words) =>
    execFileSync(process.execPath, [join(root, "apps/cli/dist/main.js"), ...words, "--help"], {
      encoding: "utf8",
    });
  const usages = pageAt("docs/cli.md").blocks[0].code.split(/^gbt /m).slice(1);
  const commands = usages.map((usage) => usage.split(" ")[0]);
  expect([...commands, "help"].sort()).toEqual(matches(help(), /^ {2}([a-z]+) /gm).sort());
  for (const [index, usage] of usages.entries()) {
    const flags = (text) => matches(text, /[ [](--?[a-z][a-z-]*)/g);
    expect(flags(help(commands[index]))).toEqual(expect.arrayContaining(flags(usage)));
  }
});

test("every link leads to a file, and to a heading that it has", () => {
  const anchorsOf = (path) =>
    matches(pageAt(path).prose, /^#+ (.*)/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap(({ path, prose }) =>
    matches(prose, /\]\((?!https?:)([^)]+)\)/g)
      .filter((link) => {
        const [file, anchor] = link.split("#");
        const target = file ? join(dirname(path), file) : path;
        return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map((link) => `${path}: ${link}`),
  );
  expect(broken).toEqual([]);
});
