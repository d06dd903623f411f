// Models with derived features.
import { transformSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import {
  fresh,
  inClasses,
  odd,
  orders,
  quick,
  quiet,
  rows,
  treesOf,
} from "../../../testing/orders.js";
import * as kit from "../src/index.js";

const derivedAll = {
  target: "y",
  derive: ["categories", "pairs", "dates", "arithmetic", "linear"],
  text: "note",
  rounds: 15,
  maxDepth: 3,
  ...quiet,
};

async function exported(model) {
  const { code } = transformSync(kit.toTypeScript(model), { loader: "ts" });
  return import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
}

const { DMatrix, evaluate, fit: fitTo, loadModel, predictMatrix, saveModel, train } = kit;

describe.each([
  ["train", () => train(rows, derivedAll)],
  ["train, of classes", () => train(inClasses(rows, 3), derivedAll)],
  ["fit", () => fitTo(rows, quick)],
  ["best", () => fitTo(rows, { ...quick, preset: "best", interval: 0.8 })],
  [
    "best, of classes",
    () => fitTo(inClasses(rows, 3), { ...quick, preset: "best", calibrate: true, rounds: 12 }),
  ],
])("%s", (_, make) => {
  let model = null;
  let margins = [];
  const cellsOf = (row) => model.schema.features.map(({ name }) => row[name]);
  beforeAll(async () => {
    model = await make();
    margins = Array.from(await predictMatrix(model, odd, { output: "margin", ...quiet }));
  });

  test("one row, a batch, the saved file and the exported module agree", async () => {
    expect(model.derived.length).toBeGreaterThan(0);
    const loaded = loadModel(saveModel(model));
    expect(loaded).toEqual(model);
    expect(odd.flatMap((row) => loaded.predict(row, { output: "margin" }))).toEqual(margins);
    expect(
      Array.from(await predictMatrix(model, odd.map(cellsOf), { output: "margin", ...quiet })),
    ).toEqual(margins);
    const { predictMargin } = await exported(model);
    expect(odd.flatMap((row) => predictMargin(row))).toEqual(margins);
  });

  test("SHAP values and their interactions are of the columns, and add up", async () => {
    const side = model.schema.features.length + 1;
    const some = odd.slice(0, 12);
    const values = await kit.shapValues(model, some, quiet);
    const pairs = await kit.shapInteractions(model, some, quiet);
    const sumOf = (all, line) =>
      all.subarray(line * side, (line + 1) * side).reduce((sum, value) => sum + value);
    expect(values).toHaveLength(12 * model.outputs * side);
    for (let line = 0; line < 12 * model.outputs; line++)
      expect(sumOf(values, line)).toBeCloseTo(margins[line], 3);
    for (const [line, value] of values.entries()) expect(sumOf(pairs, line)).toBeCloseTo(value, 3);
  });

  test("importance, the trees' text and the report speak of the columns", async () => {
    const names = model.schema.features.map(({ name }) => name);
    expect(
      kit
        .featureImportance(model)
        .map(({ feature }) => feature)
        .sort(),
    ).toEqual(names.toSorted());
    expect(kit.treeToText(model, 0)).toMatch(new RegExp(names.join("|")));
    expect(await kit.report(model, model.classes ? inClasses(fresh, 3) : fresh, quiet)).toContain(
      "SHAP summary",
    );
  });
});

describe("train", () => {
  test("scores a validation set as the model does", async () => {
    const model = await train(rows, { ...derivedAll, valid: fresh });
    expect(model.history[0].scores.at(-1)).toBeCloseTo(
      (await evaluate(model, fresh, quiet)).rmse,
      6,
    );
  });

  test("rows of zero weight change nothing", async () => {
    const weighted = rows.map((row) => ({ ...row, w: 1 }));
    const padded = weighted.flatMap((row) => [row, { ...row, y: 1e6, w: 0 }]);
    const [alone, withZeros] = await Promise.all(
      [weighted, padded].map((own) => train(own, { ...derivedAll, weight: "w" })),
    );
    expect(treesOf(withZeros)).toEqual(treesOf(alone));
  });

  test("keeps to interaction constraints", async () => {
    const model = await train(rows, { ...derivedAll, interactionConstraints: [["x", "z"]] });
    const change = (row) =>
      model.predict({ ...row, at: "2024-05-05T20:00" }) -
      model.predict({ ...row, at: "2024-05-05T03:00" });
    for (const row of fresh.slice(0, 20)) expect(change(row)).toBeCloseTo(change(fresh[0]), 4);
    expect(change(fresh[0])).toBeGreaterThan(1);
  });

  test("refuses what cannot hold a derivation, naming it", async () => {
    const model = await train(rows, {
      target: "y",
      derive: "dates",
      ignore: "note",
      rounds: 2,
      ...quiet,
    });
    expect(() => kit.toXGBoost(model)).toThrow("hour of at");
    await expect(train(rows, { ...derivedAll, maxMemory: "1GB" })).rejects.toThrow("maxMemory");
    await expect(train(() => [rows], derivedAll)).rejects.toThrow("in memory");
    await expect(train(() => [rows], { target: "y", derive: "dates", ...quiet })).rejects.toThrow(
      "in memory",
    );
    const texts = await train(rows, derivedAll);
    await expect(
      predictMatrix(
        texts,
        DMatrix.fromTable(fresh, { target: "y", categorical: "note", ...quiet }),
      ),
    ).rejects.toThrow("free text");
  });
});

describe("lists", () => {
  const listed = (count, seed) =>
    orders(count, seed).map(({ note, x, z, idle }, row) => ({
      tags: row % 20 === 0 ? null : note.split(" ").slice(row % 3),
      vector: row % 25 === 0 ? null : Float32Array.of(x - 0.5, z - 1.5, idle - 0.5),
      y:
        2 *
          +(
            row % 20 > 0 &&
            note
              .split(" ")
              .slice(row % 3)
              .includes("fast")
          ) +
        (row % 25 ? 3 * (x - z + 1) : 0),
    }));

  test("best learns from tags and vectors, and a row, a batch and the module agree", async () => {
    const model = await fitTo(listed(500, 0), { ...quick, preset: "best" });
    expect(model.schema.features).toEqual([
      { name: "tags", content: "tags" },
      { name: "vector", content: "vector", length: 3 },
    ]);
    expect(loadModel(saveModel(model))).toEqual(model);
    const others = listed(200, 1);
    expect((await evaluate(model, others, quiet)).rmse).toBeLessThan(
      0.25 * model.summary.scores.rmse.baseline,
    );
    const some = [
      ...others,
      { tags: [], vector: [] },
      { tags: ["new", null, 7], vector: [1, null, 0] },
    ];
    const batch = Array.from(await predictMatrix(model, some, quiet));
    const { predict } = await exported(model);
    expect([some.map((row) => model.predict(row)), some.map((row) => predict(row))]).toEqual([
      batch,
      batch,
    ]);
  });

  test("a list that is not asked for, or is of the wrong kind, is refused in its place", async () => {
    const data = listed(60, 0);
    await expect(fitTo(data, quick)).rejects.toThrow("lists");
    const options = { target: "y", lists: true, rounds: 2, ...quiet };
    const short = data.with(7, { ...data[7], vector: [0.5, 1] });
    await expect(train(short, options)).rejects.toThrow(
      'row index 7, column "vector" holds a list of 2 items',
    );
    const model = await train(data, options);
    for (const row of [
      short[7],
      { ...data[1], tags: "fast" },
      { ...data[1], tags: [{}] },
      { ...data[1], vector: [1, 2, Infinity] },
    ]) {
      expect(() => model.predict(row)).toThrow("a list of");
      await expect(predictMatrix(model, [row])).rejects.toThrow("a list of");
    }
  });
});

test("lists that are written otherwise give the same model", async () => {
  const modelOf = async (tag, number, gap) => {
    const rows = Array.from({ length: 40 }, (_, i) => ({
      tags: [i % 2 ? "red" : i % 4 ? tag : "blå"],
      vector: [i === 3 ? gap : number(i / 8), number(i % 5)],
      y: (i % 2) + i / 8,
    }));
    return saveModel(await train(rows, { target: "y", lists: true, rounds: 3 }));
  };
  expect(await modelOf("Blå".normalize("NFD"), String, "n/a")).toBe(
    await modelOf("blå", Number, null),
  );
});
