import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { loadModel } from "../src/index.js";

test("a bundle that loads a model and predicts is at most 13 kB gzipped, and needs nothing of its host", async () => {
  const contents =
    'import { loadModel } from "@gbt/model"; globalThis.result = loadModel(text).predict(row, options);';
  // For a neutral platform, an import from Node would fail the build.
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL("..", import.meta.url)) },
    bundle: true,
    minify: true,
    write: false,
    platform: "neutral",
    format: "iife",
  });
  const code = outputFiles[0].text;
  console.log(`The bundle is ${gzipSync(code).length} bytes gzipped.`);
  expect(gzipSync(code).length).toBeLessThanOrEqual(13_000);
  expect(code).not.toMatch(/WebAssembly|\beval\b|\bFunction\(|\brequire\(|\bimport\(/);

  const text = readFileSync(new URL("fixtures/version-1.json", import.meta.url), "utf8");
  const model = loadModel(text);
  const host = {
    text,
    row: model.schema.features.map(() => 1),
    options: { output: "margin", baseMargin: model.baseMargin },
  };
  runInNewContext(code, host, { contextCodeGeneration: { strings: false, wasm: false } });
  expect(String(host.result)).toBe(String(model.predict(host.row, host.options)));
});
