import { writeFileSync } from "node:fs";
import { random, randomKey } from "@gbt/core";
import { GbtError, train, tune } from "@gbt/kit";
import { expect, test } from "vitest";
import { mutate } from "../../../scripts/mutate.mjs";
import { readConfig, readJsonObject } from "../src/files/config.js";
import { workplace } from "./gbt.js";

const { at } = workplace();
const rows = Array.from({ length: 30 }, (_, i) => ({
  a: i,
  b: i % 7,
  c: "xyz"[i % 3],
  w: 1,
  y: i % 5,
}));
const { signal } = new AbortController();
const fixed = { rounds: 2, threads: 1, onWarning() {} };

// It has no count of trees, since a huge one is a long job, and no fault.
const CONFIG = {
  target: "y",
  weight: "w",
  ignore: ["b"],
  categorical: ["c"],
  missing: ["?", -9],
  objective: "reg:quantileerror",
  quantile_alpha: [0.1, 0.9],
  metrics: ["quantile"],
  max_depth: 3,
  max_leaves: 4,
  max_bin: 16,
  eta: 0.3,
  lambda: 1,
  subsample: 0.8,
  seed: 1,
  monotone_constraints: { a: 1 },
  interaction_constraints: [["a"], ["c"]],
  base_score: 2,
  dropInvalidRows: true,
  tree_method: "hist",
};
const SPACE = {
  max_depth: [2, 3],
  lambda: { min: 0.1, max: 10, log: true },
  max_bin: { min: 4, max: 16 },
  grow_policy: ["depthwise", "lossguide"],
};

test.each([
  [
    "--config",
    CONFIG,
    async (path) => train(rows, { ...(await readConfig(path, signal)), ...fixed }),
  ],
  [
    "--space",
    SPACE,
    async (path) =>
      tune(rows, {
        target: "y",
        folds: 2,
        trials: 2,
        ...fixed,
        space: await readJsonObject(path, "--space", signal),
      }),
  ],
])(
  "a damaged %s file gives a result or a clear error",
  async (_, settings, run) => {
    const [bytes, seeds] = [Buffer.from(JSON.stringify(settings)), 1000];
    let refused = 0;
    for (let seed = 0; seed < seeds; seed++) {
      const damaged = mutate(bytes, (index) => random(randomKey(seed, "damage"), index));
      writeFileSync(at("settings.json"), damaged);
      await run(at("settings.json")).catch((cause) => {
        if (!(cause instanceof GbtError)) throw new Error(String(damaged), { cause });
        refused++;
      });
    }
    expect(refused).toBeGreaterThan(seeds / 4);
    expect(refused).toBeLessThan(seeds);
  },
  600_000,
);
