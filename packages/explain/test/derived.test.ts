// Explanations of a model with derived features speak of the table's columns.
import { deriveFeatures } from "@gbt/features";
import { Predictor, predictMatrix } from "@gbt/predict";
import { beforeAll, expect, test } from "vitest";
import { featureImportance, partialDependence, shapValues, topReasons } from "../src/index.js";
import { permute } from "../src/internal.js";
import { matrixOf, quiet, rmse, rowsOf, trainOn } from "./trained.js";

const WORDS = "red green blue fast slow cheap dear broken fine large small new old".split(" ");
const order = (u) => {
  const [shop, hour] = [80 * u("shop"), 24 * u("hour")].map(Math.floor);
  const note = [1, 2, 3, 4].map((k) => WORDS[Math.floor(WORDS.length * u(`word ${k}`))]).join(" ");
  const at = new Date(Date.UTC(2024, 0, 1 + Math.floor(700 * u("day")), hour)).toISOString();
  const [x, z] = [u("x"), 1 + u("z")];
  const y = (shop % 3) + 2 * +(hour > 11) - 3 * +note.includes("broken") + (2 * x) / z + u("y");
  return { shop: `s${shop}`, at, note, x, z, y };
};
const [rows, fresh] = [rowsOf(500, order), rowsOf(300, order, 1)];
const settings = { rounds: 60, eta: 0.15, maxDepth: 3 };

let model = null;
beforeAll(async () => {
  const { matrix, attach } = await deriveFeatures(matrixOf(rows, { text: "note" }), {
    derive: ["categories", "dates", "arithmetic", "linear"],
  });
  model = attach(await trainOn(matrix, settings));
});

test("it learns from dates and text, which shuffling and partial dependence then show", async () => {
  const labels = fresh.map(({ y }) => y);
  const plain = await trainOn(matrixOf(rows, { ignore: "note" }), settings);
  const errorOf = async (own) => rmse(await predictMatrix(own, fresh, quiet), labels);
  expect(await errorOf(model)).toBeLessThan(0.5 * (await errorOf(plain)));

  const predictor = new Predictor(model, quiet);
  const shuffled = await permute(
    predictor.encode(fresh),
    predictor.trees,
    { repeats: 1, seed: 0 },
    async (own) => rmse(await predictor.predict(own), labels),
  );
  expect(shuffled.slice(0, 2).map(({ feature }) => feature)).toEqual(["note", "at"]);
  const [morning, evening] = await partialDependence(model, fresh, "at", {
    grid: [20_000.25, 20_000.75],
    ...quiet,
  });
  expect(evening.mean[0] - morning.mean[0]).toBeCloseTo(2, 0);
  await expect(partialDependence(model, fresh, "note")).rejects.toThrow("free text");
});

test("SHAP values add up to the prediction, and a row's reasons are the same", async () => {
  const names = model.schema.features.map(({ name }) => name);
  const side = names.length + 1;
  const values = await shapValues(model, fresh.slice(0, 10), quiet);
  for (const [at, row] of fresh.slice(0, 10).entries()) {
    const own = values.subarray(at * side, (at + 1) * side);
    expect(own.reduce((sum, value) => sum + value)).toBeCloseTo(model.predict(row), 4);
    const reasons = topReasons(model, row, { count: side });
    expect(reasons).toHaveLength(names.length);
    for (const { column, value, contribution } of reasons)
      expect([value, contribution]).toEqual([
        row[column],
        expect.closeTo(own[names.indexOf(column)], 4),
      ]);
  }
});

test("the columns share the gain of all splits", () => {
  const sum = (values) => values.reduce((total, value) => total + value);
  expect(sum(featureImportance(model).map(({ totalGain }) => totalGain))).toBeCloseTo(
    sum(model.trees.flatMap(({ gain, left }) => gain.filter((_, node) => left[node] >= 0))),
  );
});
