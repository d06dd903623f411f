// Code that only some calls need loads when they are made.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { crossValidate, evaluate, train } from "../src/index.js";

test("importing kit loads neither @gbt/tune nor the report", async () => {
  const { metafile } = await build({
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    entryPoints: ["dist/index.js"],
    bundle: true,
    packages: "external",
    format: "esm",
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  const loaded = new Set(["dist/index.js"]);
  for (const file of loaded)
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (kind === "import-statement") loaded.add(path);
  expect(loaded).toContain("@gbt/booster");
  expect([...loaded].filter((path) => /^@gbt\/.*(tune|report|webgpu)/.test(path))).toEqual([]);
});

test("options count as they were at the call, though the code loads later", async () => {
  const x = Array.from({ length: 40 }, (_, row) => row);
  const data = { x, y: x.map(Math.sqrt) };
  const model = await train(data, { target: "y", rounds: 1 });
  const [scoring, folds] = [{ metrics: "mae" }, { target: "y", rounds: 2, folds: 2, threads: 1 }];
  const results = Promise.all([evaluate(model, data, scoring), crossValidate(data, folds)]);
  scoring.metrics = "rmse";
  folds.rounds = 3;
  const [scores, { rounds }] = await results;
  expect([Object.keys(scores), rounds]).toEqual([["mae"], 2]);
});
