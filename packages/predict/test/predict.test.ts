import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { loadModel } from "@gbt/model";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { walkRows } from "../src/generated/kernels.js";
import { predictMatrix } from "../src/index.js";

const NUMBERS = [-2, -0.5, 0, 1e-36, 0.1, 1, 1.5, 2, 3, 4, 7];
const FEATURES = [{ name: "a" }, { name: "b" }, { name: "c", levels: 4 }];

/** A model that uses everything a file can hold, with thresholds among the values of its rows. */
function randomCase(seed, rows) {
  let index = 0;
  const draw = () => random(randomKey(seed, "model"), index++);
  const pick = (...choices) => choices[Math.floor(draw() * choices.length)];
  const [link, outputs, classes] = pick(
    ["identity", 1],
    ["sorted", 3],
    ["logistic", 1, [0, 1]],
    ["softmax", 3, ["x", "y", "z"]],
    ["argmax", 2, [5, 9]],
  );
  const numbers = (length) => Array.from({ length }, () => draw() - 0.5);

  function tree(round) {
    const left = [];
    for (let size = 1; left.length < size; size += left.at(-1) < 0 ? 0 : 2)
      left.push(size < 40 && draw() < 0.6 ? size : -1);
    const feature = left.map((child) => (child < 0 ? -1 : pick(0, 1, 2)));
    const output = pick("all", 0, outputs - 1);
    const nodesOf = (wanted) => [...left.keys()].filter((node) => feature[node] === wanted);
    return {
      round,
      output,
      weight: pick(undefined, 0.3),
      left,
      right: left.map((child) => (child < 0 ? -1 : child + 1)),
      feature,
      threshold: left.map(() => pick("-Infinity", ...NUMBERS)),
      missingLeft: left.map(() => pick(0, 1)),
      value: numbers(left.length * (output === "all" ? outputs : 1)),
      gain: left,
      cover: left,
      zeroIsMissing: nodesOf(1),
      categories: nodesOf(2).map((node) => ({
        node,
        side: pick("left", "right"),
        codes: [0, 1, 2, 3].filter(() => draw() < 0.5),
      })),
    };
  }

  const model = loadModel(
    JSON.stringify({
      format: "gbt",
      version: 1,
      schema: { features: FEATURES, named: true, classes },
      link,
      baseMargin: numbers(outputs),
      objective: { name: "random", parameters: {} },
      defaultOutput: classes ? "class" : "value",
      parameters: {},
      history: [],
      rules: {
        precision: pick("float32", "float64"),
        unseenCategory: pick("missing", "unlisted", "truncated"),
        absent: "missing",
      },
      linear: pick(undefined, { weights: numbers(3 * outputs), bias: numbers(outputs) }),
      trees: [1, 1, 2, 3, 4, 5].map(tree),
      bestRound: pick(undefined, 3),
    }),
  );
  const values = Float32Array.from({ length: 3 * rows }, () => pick(NaN, ...NUMBERS));
  const baseMargins = pick(undefined, Float32Array.from(numbers(rows * outputs)));
  return {
    model,
    values,
    baseMargins,
    data: DMatrix.dense(values, { rows, columns: 3, baseMargins }),
  };
}

async function expectSame(seed, rows, options, threads) {
  const { model, values, baseMargins, data } = randomCase(seed, rows);
  const output =
    !model.classes && ["class", "probability"].includes(options.output)
      ? undefined
      : options.output;
  const expected = [];
  for (let row = 0; row < rows; row++) {
    const baseMargin = baseMargins && [
      ...baseMargins.subarray(row * model.outputs, (row + 1) * model.outputs),
    ];
    const one = model.predict(values.subarray(3 * row, 3 * row + 3), {
      ...options,
      output,
      baseMargin,
    });
    expected.push((output ?? model.defaultOutput) === "class" ? model.classes.indexOf(one) : one);
  }
  const actual = await predictMatrix(model, data, { ...options, output, threads, onWarning() {} });
  expect(actual).toEqual(Float32Array.from(expected.flat()));
}

/** Until the end of the test, the kernels are ones that no host would compile. */
function withoutKernels() {
  const { module } = walkRows;
  const usual = { ...module };
  Object.assign(module, { id: "broken", base64: "" });
  onTestFinished(() => Object.assign(module, usual));
}

test.each([
  ["with", () => {}],
  ["without", withoutKernels],
])("%s WebAssembly, gives exactly what model.predict gives", (_, arrange) => {
  arrange();
  return fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom(0, 1, 150),
      fc.record({
        output: fc.constantFrom(undefined, "value", "class", "probability", "margin", "leaf"),
        rounds: fc.constantFrom("best", "all", 0, 2),
      }),
      (seed, rows, options) => expectSame(seed, rows, options, 1),
    ),
    { numRuns: 300 },
  );
});

test.each(["margin", "leaf"])("and so does the %s over several batches, on threads", (output) =>
  expectSame(3, 50_000, { output }, 3),
);

test.each(["margin", "leaf"])("and in script, the %s over several batches", (output) => {
  withoutKernels();
  return expectSame(3, 9000, { output }, 1);
});

test("in script, sparse rows give what the kernels give, and a signal is heard", async () => {
  const { model } = randomCase(5, 0);
  const csr = { offsets: [0, 2, 2, 3], indices: [0, 2, 1], values: [1.5, 3, -2] };
  const data = DMatrix.csr(csr, { columns: 3 });
  const expected = await predictMatrix(model, data, { output: "margin" });
  withoutKernels();
  expect(await predictMatrix(model, data, { output: "margin" })).toEqual(expected);
  await expect(predictMatrix(model, data, { signal: AbortSignal.abort() })).rejects.toThrow(
    "abort",
  );
});

test("takes tables, reports unseen categories, and returns nothing for no rows", async () => {
  const { model } = randomCase(1, 0);
  const warnings = [];
  const rows = [{ c: 9, b: 1, a: 2 }];
  const margins = await predictMatrix(model, rows, {
    output: "margin",
    onWarning: (text) => warnings.push(text),
  });
  expect(margins).toEqual(Float32Array.from([model.predict(rows[0], { output: "margin" })].flat()));
  expect(warnings).toEqual([expect.stringContaining('"c" has 1 value not seen')]);
  expect(await predictMatrix(model, [])).toHaveLength(0);
  await expect(predictMatrix(model, rows, { strict: true })).rejects.toMatchObject({
    code: "UNSEEN_CATEGORY",
  });
  await expect(predictMatrix(model, rows, { thread: 2 })).rejects.toThrow(
    'Did you mean "threads"?',
  );
  await expect(predictMatrix(Promise.resolve(model), rows)).rejects.toThrow("Await train()");
});

test("a row of zero weight is predicted too, so it must be finite", async () => {
  const data = DMatrix.dense([1, 1, 1, 1, Infinity, 1], { rows: 2, columns: 3, weights: [1, 0] });
  await expect(predictMatrix(randomCase(1, 0).model, data)).rejects.toThrow(
    /row index 1, column "f1" is Infinity/,
  );
});
