import { Predictor } from "@gbt/predict";
import { expect, test } from "vitest";
import { permute } from "../src/internal.js";
import { matrixOf, rmse, rowsOf, trainOn } from "./trained.js";

test("shuffling a feature costs what its share of the variance says", async () => {
  const rows = rowsOf(1500, (u) => ({
    x: u("x"),
    noise: Math.round(20 * u("noise")),
    one: 1,
    y: 6 * u("x"),
  }));
  const predictor = new Predictor(await trainOn(matrixOf(rows), { rounds: 30 }));
  const importance = (seed) =>
    permute(
      predictor.encode(rows, { labelled: true }),
      predictor.trees,
      { repeats: 5, seed },
      async (own) => rmse(await predictor.predict(own), own.labels),
    );
  const [first, ...others] = await importance(0);
  // Two independent draws from 0 to 6 differ by √6, as a root mean square.
  expect(first).toEqual({
    feature: "x",
    importance: expect.closeTo(Math.sqrt(6), 1),
    deviation: expect.closeTo(0.03, 1),
  });
  expect(others.map((own) => own.importance)).toEqual([expect.closeTo(0, 2), 0]);
  expect(await importance(1)).not.toEqual([first, ...others]);
});
