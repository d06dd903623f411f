import { featureColumn } from "@gbt/dmatrix";
import { loadModel, saveModel } from "@gbt/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { deriveFeatures } from "../src/index.js";
import { columnsOf, matrixOf, mixed, modelOf } from "./rows.js";

const [SHOP, TOWN, X, Z] = [0, 1, 2, 3];
const rows = mixed(300).map(({ note: _, ...row }) => row);
const giving = (...derived) => ({ name: "mine", learn: () => derived });
const ratio = { kind: "ratio", columns: [X, Z] };

/** Each shop's greatest label, which would give a row's own away, and its rows. */
const greatest = {
  name: "greatest",
  async learn(data) {
    const codes = featureColumn(data, SHOP);
    const slots = Array.from({ length: codes.feature.levels + 1 }, () => [-1, 0]);
    for (const [row, label] of data.labels.entries()) {
      const slot = slots[codes.at(row)];
      [slot[0], slot[1]] = [Math.max(slot[0], label), slot[1] + 1];
    }
    return [{ kind: "table", columns: [SHOP], base: [0, 0], values: slots.flat() }, ratio];
  },
};

test("no row's features depend on its own label, and new rows get those of all rows", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(299), fc.nat(99), async (row, seed) => {
      const [before, after] = await Promise.all(
        [rows, rows.with(row, { ...rows[row], y: 1000 })].map((own) =>
          deriveFeatures(matrixOf(own), { derive: [greatest], seed }),
        ),
      );
      const [old, changed] = [before, after].map((own) => columnsOf(own.matrix));
      expect(changed["mean target of shop"][row]).toBe(old["mean target of shop"][row]);
      const told = rows.filter((_, at) => changed["mean target of shop"][at] === 1000);
      expect(new Set(told.map(({ shop }) => shop))).toEqual(new Set([rows[row].shop]));
      expect(columnsOf(after.apply(matrixOf(rows)))["mean target of shop"][row]).toBe(1000);
    }),
    { seed: 1, numRuns: 5 },
  ));

test("its formulas follow the built-in steps, and are learned once", async () => {
  let calls = 0;
  const step = { name: "mine", learn: () => (++calls ? [ratio] : []) };
  const { derived, matrix } = await deriveFeatures(matrixOf(rows), {
    derive: [step, "categories"],
  });
  expect([calls, derived.map(({ columns }) => columns)]).toEqual([1, [[SHOP], [TOWN], [X, Z]]]);
  expect(columnsOf(matrix)["x ÷ z"]).toEqual(
    rows.map(({ x, z }) => Math.fround(Math.fround(x) / Math.fround(z))),
  );
});

test("an attached model is saved with its derivations, and takes raw rows", async () => {
  const { matrix, attach } = await deriveFeatures(matrixOf(rows), { derive: [greatest] });
  const trained = modelOf(matrix, [
    [4, 3],
    [6, 1],
  ]);
  const model = loadModel(saveModel(attach(trained)));
  const isHigh = (shop) => rows.some((row) => row.shop === shop && row.y >= 3);
  expect(rows.map((row) => model.predict(row))).toEqual(
    rows.map(({ shop, x, z }) => +isHigh(shop) + 2 * +(x >= z)),
  );
  // The statistics of so few shops have become sets of them.
  expect(model.derived).toEqual([ratio]);
});

test("it keeps to the options", async () => {
  const derive = (options, step = greatest) =>
    deriveFeatures(matrixOf(rows), { derive: [step], ...options });
  expect((await derive({ mixes: false })).derived).toMatchObject([{ kind: "table" }]);
  await expect(derive({ except: [Z] })).rejects.toThrow('reads "z", which except lists');
  const stop = new AbortController();
  const aborting = { name: "mine", learn: () => stop.abort(new Error("enough")) ?? [] };
  await expect(derive({ signal: stop.signal }, aborting)).rejects.toThrow("enough");
});

const onlyForAll = {
  name: "mine",
  learn: (data) => (data.rows < rows.length ? [] : greatest.learn(data)),
};

test.each([
  [{ name: "mine" }, "needs a name and a function learn, but derive[0]"],
  [{ name: "mine", learn: () => ratio }, '"mine" of derive must give a list'],
  [giving(null), "cannot hold: derived[0] should be an object"],
  [giving({ kind: "product", columns: [X, Z] }), /cannot hold: derived\[0\]\.kind .*"product"\.$/],
  [giving({ kind: "sum", columns: [SHOP, X] }), "a column of the right type"],
  [giving({ kind: "table", columns: [TOWN], base: [0], values: [1] }), "should be 13"],
  [giving({ kind: "table", columns: [TOWN], base: [0], values: Array(13).fill(NaN) }), "finite"],
  [onlyForAll, "gave the statistics of shop for all rows, but nothing like it"],
])("a faulty step is refused: %#", (step, message) =>
  expect(deriveFeatures(matrixOf(rows), { derive: [step] })).rejects.toThrow(message),
);

test("rows that are all of one group leave nothing to learn from", () =>
  expect(
    deriveFeatures(
      matrixOf(
        rows.map((row) => ({ ...row, query: 1 })),
        { group: "query" },
      ),
      { derive: [greatest] },
    ),
  ).rejects.toThrow("all are of one fold"));
