// Bundles for Node, made with no settings but the target.
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, describe, expect, test } from "vitest";
import { BUNDLED, caseOf, programText, SOURCES, tool, usualResults, whileChanged } from "./apps.js";
import { run, scratch } from "./scratch.js";

const require = createRequire(import.meta.url);
const outcomeOf = (folder, file) => JSON.parse(run(folder, "node", file));
const threaded = () => ({ results: usualResults(), warnings: [], threaded: true });
const alone = () => ({
  results: usualResults(),
  warnings: [expect.stringMatching(BUNDLED)],
  threaded: false,
});

/** Copies a file or a folder to where no node_modules can be reached. */
function moved(path, name) {
  const folder = join(scratch, "moved", name);
  mkdirSync(folder, { recursive: true });
  cpSync(path, join(folder, basename(path)), { recursive: true });
  return folder;
}

describe.each(SOURCES)("from $title", (source) => {
  let folder = "";
  beforeAll(() => {
    tool("");
    folder = caseOf(source, "bundlers", {
      "package.json": "{}",
      "main.mjs": programText("main.mjs"),
    });
  }, 600_000);

  async function esbuild(file, options) {
    const outfile = join(folder, file);
    const { warnings } = await require(tool("esbuild")).build({
      entryPoints: [join(folder, "main.mjs")],
      bundle: true,
      platform: "node",
      outfile,
      ...options,
    });
    expect(warnings).toEqual([]);
    return outfile;
  }

  test.each([
    ["cjs", "bundle.cjs"],
    ["esm", "bundle.mjs"],
  ])("esbuild's one %s file works by itself, with one warning", async (format, file) => {
    const away = moved(await esbuild(file, { format }), `${source.name}/${format}`);
    // A file of the application's that has the name of gbt's thread must not be run in its place.
    writeFileSync(join(away, "../worker.js"), 'console.log("not for gbt");');
    expect(outcomeOf(away, file)).toEqual(alone());
  });

  test("with gbt external, as the warning advises, it has threads", async () => {
    await esbuild("external.mjs", { format: "esm", external: [source.kit] });
    expect(outcomeOf(folder, "external.mjs")).toEqual(threaded());
  });

  test("webpack's bundle has threads where it was built, and works without them elsewhere", async () => {
    const settings = { mode: "production", target: "node", context: folder, entry: "./main.mjs" };
    const stats = await promisify(require(tool("webpack")))({
      ...settings,
      output: { path: join(folder, "dist") },
      // Minifying takes most of the time. Next's build does that.
      optimization: { minimize: false },
    });
    const { errors, warnings } = stats.toJson("errors-warnings");
    expect(errors).toEqual([]);
    // webpack remarks on any optional package that is not installed.
    for (const { message } of warnings)
      expect(message).toMatch(/Can't resolve '(canvas|@gbt\/split-webgpu)'/);
    expect(outcomeOf(folder, "dist/main.js")).toEqual(threaded());

    const away = moved(join(folder, "dist"), `${source.name}/webpack`);
    expect(outcomeOf(away, "dist/main.js")).toEqual(alone());

    const upgraded = (text) => JSON.stringify({ ...JSON.parse(text), version: "99.0.0" });
    whileChanged(source, "@gbt/runtime/package.json", upgraded);
    expect(outcomeOf(folder, "dist/main.js")).toEqual(alone());
  });
});
