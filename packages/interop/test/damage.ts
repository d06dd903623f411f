import { readFileSync } from "node:fs";
import { GbtError, random, randomKey } from "@gbt/core";
import { loadModel, saveModel } from "@gbt/model";
import { expect } from "vitest";
import { mutate } from "../../../scripts/mutate.mjs";
import { importModel } from "../src/index.js";
import { lightgbmFiles, xgboostFile } from "./fixtures.js";

const lightgbm = (name) => Buffer.from(lightgbmFiles.find((file) => file.name === name).text);
const resaved = (bytes) => Buffer.from(saveModel(importModel(bytes)));
const version1 = readFileSync(new URL("fixtures/gbt-version-1.json", import.meta.url));

export const SOURCES = [
  ...[
    "3.4.2-categorical-recoder.json",
    "3.4.2-categorical-ubj.ubj",
    "3.4.2-vector-leaf-multiclass-ubj.ubj",
    "1.7.6-dart.json",
    "1.7.6-gblinear-multiclass.json",
    "3.4.2-pruned-exact.json",
    "3.4.2-expectile.json",
    "3.4.2-early-stopped.json",
  ].map((name) => [name, xgboostFile(name).bytes]),
  ...["frame, ordered", "sigmoid against all"].map((name) => [name, lightgbm(name)]),
  ["gbt's version 1", version1],
  ["gbt's version 1, saved again", resaved(version1)],
  ["gbt's file of a LightGBM model", resaved(lightgbm("sigmoid"))],
];

/** `use` does more with each model that loads. It may refuse, with a GbtError. */
export async function expectSoundOrRefused(bytes, seeds, use?) {
  let refused = 0;
  for (let seed = 0; seed < seeds; seed++) {
    const expectClear = (error) => {
      if (!(error instanceof GbtError)) throw new Error(`seed ${seed}`, { cause: error });
    };
    let model = null;
    try {
      model = importModel(mutate(bytes, (index) => random(randomKey(seed, "damage"), index)));
    } catch (error) {
      expectClear(error);
      refused++;
      continue;
    }
    // The project's own reader checks every field again.
    const again = loadModel(saveModel(model));
    const rows = [null, 1].map((cell) => model.schema.features.map(() => cell));
    const predictions = rows.map((row) => again.predict(row, { baseMargin: model.baseMargin }));
    expect(predictions.flat().some(Number.isNaN), `seed ${seed}`).toBe(false);
    await use?.(model).catch(expectClear);
  }
  expect(refused).toBeGreaterThan(seeds / 4);
  expect(refused).toBeLessThan(seeds);
}
