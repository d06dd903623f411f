import { readFileSync } from "node:fs";
import { GbtError } from "@gbt/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readModelFile } from "../src/file/load.js";
import { parseModelLines } from "../src/file/load-lines.js";
import { inOneString } from "../src/file/save.js";
import { loadModel, saveModel, saveModelLines } from "../src/index.js";
import { Model } from "../src/model.js";

const old = readFileSync(new URL("fixtures/version-1.json", import.meta.url), "utf8");
const model = loadModel(old);
const withTrees = (trees) => new Model({ ...model, bestRound: undefined, trees });
const text = saveModel(model);
const byLines = (text) => readModelFile(parseModelLines(Buffer.from(text)));

test("a file is the same model whether it is read by lines or at once", () => {
  const pretty = JSON.stringify(JSON.parse(text), null, 1);
  for (const file of [
    old,
    text,
    text.trim(),
    text.replaceAll("\n", "\r\n"),
    pretty,
    saveModel(withTrees([])),
  ])
    expect(byLines(file)).toEqual(loadModel(file));
});

test("damage is refused by lines whenever it is refused at once", () => {
  const outcome = (load, file) => {
    try {
      return load(file);
    } catch (error) {
      return error instanceof GbtError ? "refused" : error;
    }
  };
  const ends = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const damage = [
    fc.constantFrom(...ends),
    fc.nat(3),
    fc.constantFrom(0, 1, 2, 1e6),
    fc.constantFrom("", ",", "]}", "1"),
  ] as const;
  fc.assert(
    fc.property(...damage, (end, back, cut, added) => {
      const file = text.slice(0, end - back) + added + text.slice(end - back + cut);
      expect(["refused", outcome(loadModel, file)]).toContainEqual(outcome(byLines, file));
    }),
    { numRuns: 300 },
  );
});

test("a large model is saved in pieces of whole lines", () => {
  const large = withTrees(Array(15_000).fill(model.trees[0]));
  const pieces = [...saveModelLines(large)];
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.filter((piece) => !piece.endsWith("\n") || piece.length > 1.1e6)).toEqual([]);
  expect(JSON.parse(pieces.join("")).trees).toHaveLength(15_000);
});

test("text that no string could hold is refused, with the remedy", () => {
  expect(() => inOneString("Do this", () => "x".repeat(2 ** 29))).toThrow(
    expect.objectContaining({
      code: "LIMIT_EXCEEDED",
      message: expect.stringMatching(/Do this\.$/),
    }),
  );
  expect(() => loadModel(new Uint8Array(2 ** 29))).toThrow("with readModel");
});
