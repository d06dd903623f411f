import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { fit as fitModel } from "../src/index.js";

test("the typed API compiles, and its misuse does not", () => {
  const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  const project = fileURLToPath(new URL("types", import.meta.url));
  const { stdout, status } = spawnSync(
    process.execPath,
    [join(typescript, "bin/tsc"), "--project", project],
    { encoding: "utf8" },
  );
  expect(stdout).toBe("");
  expect(status).toBe(0);
});

// The same cases as types/usage.ts: what it promises is what comes.
test.each([
  [["active", "gone", "paused"], {}, "active"],
  [[true, false], {}, true],
  [["true", "false"], {}, "true"],
  [["class1", "class2"], {}, "class1"],
  [["1", "2"], {}, 1],
  [[1, 2], { categorical: "y" }, "1"],
  [[true, false], { categorical: "y" }, "true"],
  [[true, "maybe"], {}, "true"],
  [["May 2024", "June 2024"], {}, expect.any(Number)],
  [[new Date(0), new Date(1e11)], { objective: "reg:squarederror" }, expect.any(Number)],
  [[true, false], { objective: "binary:logistic" }, expect.any(Number)],
  [[true, false], { objective: "binary:logistic", threshold: 0.5 }, true],
  [[true, false], { objective: "binary:logistic", falseNegativeCost: 2 }, true],
  [["a", "b", "c"], { objective: "multi:softmax" }, 0],
  [["a", "b"], { objective: "multi:softprob" }, [expect.any(Number), expect.any(Number)]],
  [[1.5, 2.5], { objective: "reg:quantileerror", quantileAlpha: 0.9 }, expect.any(Number)],
])("labels %j with %j predict what their type says", async (labels, options, expected) => {
  const rows = Array.from({ length: 60 }, (_, i) => ({
    x: i % labels.length,
    y: labels[i % labels.length],
  }));
  const model = await fitModel(rows, {
    ...options,
    target: "y",
    features: ["x"],
    rounds: 10,
    eta: 0.5,
    folds: 2,
    verbosity: 0,
  });
  expect(model.predict({ x: 0 })).toEqual(expected);
});
