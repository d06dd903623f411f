// Models of version 1, with what the release that trained them predicted for their training files.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  evaluate,
  loadModel,
  predictMatrix,
  readModel,
  readTable,
  saveModel,
} from "../src/index.js";

const fixture = (name) => new URL(`fixtures/columnar/${name}`, import.meta.url);
const onWarning = (message) => expect.fail(message);
const predictionsOf = (name) =>
  Float32Array.from(
    readFileSync(fixture(`${name}.csv`), "utf8")
      .trim()
      .split("\n")
      .slice(1),
    Number,
  );

// They split on durations, periods and integer categories as numbers; on durations, timestamps, long decimals
// and Latin-1 bytes as categories; and on an unnamed index.
test.each([
  ["types-parquet", "types.parquet"],
  ["types-feather", "types.feather"],
  ["target-parquet", "types.parquet"],
  ["index", "../../../../io/test/fixtures/ecosystem/fastparquet-index.parquet"],
])("%s scores its training file as it did", async (name, file) => {
  const [model, table] = [await readModel(fixture(`${name}.json`)), await readTable(fixture(file))];
  expect(await predictMatrix(model, table, { onWarning })).toEqual(predictionsOf(name));
});

test("a target of durations is still in its file's unit", async () => {
  const table = await readTable(fixture("types.parquet"));
  const errors = [...predictionsOf("target-parquet")].map(
    (predicted, row) => predicted - table.column("y").number(row) * 1e9,
  );
  const model = await readModel(fixture("target-parquet.json"));
  const { rmse } = await evaluate(model, table, { onWarning });
  expect(rmse / (Math.hypot(...errors) / Math.sqrt(errors.length))).toBeCloseTo(1, 4);
});

const quiet = { onWarning() {} };
const recorded = (name) =>
  JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8"));
async function predictions(model, text, options) {
  const table = await readTable(new File([text], "t.csv"), { model, ...quiet });
  return [...(await predictMatrix(model, table, { ...options, ...quiet }))];
}

test.each(recorded("stored-1.json"))(
  "the cells of $name mean what they did",
  async ({ file, model: text, margins, scored = file }) => {
    const model = loadModel(text);
    for (const one of [model, loadModel(saveModel(model))])
      expect(await predictions(one, scored, { output: "margin" })).toEqual(margins);
  },
);

test.each(Object.entries(recorded("stored-layouts-1.json")))(
  "the layout of %s is read as it was",
  async (_, { file, model, predictions: expected }) =>
    expect(
      await predictions(loadModel(JSON.stringify(model)), Buffer.from(file, "base64")),
    ).toEqual(expected),
);
