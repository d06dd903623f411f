import { expect, test } from "vitest";
import { loadModel, outputFromMargins, outputWidth } from "../src/index.js";
import { file, RULES } from "./files.js";

const binary = { link: "logistic", baseMargin: [0], schema: { classes: ["no", "yes"] } };
const three = { baseMargin: [0.5, 0, 0], schema: { classes: ["a", "b", "c"] } };
const ROWS = [
  [0, null],
  [1, null],
];

test.each([
  [{ link: "exp", baseMargin: [0] }, ["value"]],
  [binary, ["value", "class", "probability"]],
  [{ ...binary, rules: { ...RULES, marginScale: 0.25 } }, ["value", "probability"]],
  [{ ...binary, schema: { ...binary.schema, positiveClass: "no" }, threshold: 0.1 }, ["class"]],
  [{ ...three, link: "softmax" }, ["value", "class", "probability"]],
  [{ ...three, link: "argmax" }, ["value", "probability"]],
])("margins give what predict gives, and are left as they were: %j", (changes, outputs) => {
  const model = loadModel(file(changes));
  const predicted = (output) => ROWS.flatMap((row) => model.predict(row, { output }));
  const margins = Float32Array.from(predicted("margin"));
  for (const output of outputs) {
    const found = [...outputFromMargins(model, output, margins)];
    expect(output === "class" ? found.map((index) => model.classes[index]) : found).toEqual(
      predicted(output),
    );
    expect(found).toHaveLength(ROWS.length * outputWidth(model, { output }));
  }
  expect([...margins]).toEqual(predicted("margin"));
});

test("a threshold decides the class", () => {
  const schema = { ...binary.schema, positiveClass: "yes" };
  const model = loadModel(file({ ...binary, schema, threshold: 0.9 }));
  // The probabilities are 0.88 and 0.95.
  expect([...outputFromMargins(model, "class", Float32Array.of(2, 3))]).toEqual([0, 1]);
});

test("an output that the model lacks, and margins of another shape, are refused", () => {
  const [plain, classifier] = [{}, { ...three, link: "softmax" }].map((own) =>
    loadModel(file(own)),
  );
  expect([0, "all"].map((rounds) => outputWidth(plain, { output: "leaf", rounds }))).toEqual([
    0, 1,
  ]);
  expect(() => outputWidth(plain, { output: "probability" })).toThrow("no probability output");
  expect(() => outputFromMargins(plain, "class", new Float32Array(1))).toThrow("no class output");
  expect(() => outputFromMargins(plain, "leaf", new Float32Array(1))).toThrow("from the rows");
  for (const margins of [new Float32Array(4), [1, 2, 3]])
    expect(() => outputFromMargins(classifier, "value", margins)).toThrow("3 numbers a row");
});
