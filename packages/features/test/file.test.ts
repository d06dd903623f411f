import { loadModel, saveModel } from "@gbt/model";
import { beforeAll, expect, test } from "vitest";
import { deriveFeatures } from "../src/index.js";
import { matrixOf, mixed, modelOf } from "./rows.js";

let model = null;
beforeAll(async () => {
  const { matrix, attach } = await deriveFeatures(matrixOf(mixed(300), { text: "note" }), {
    derive: ["categories", "pairs", "arithmetic", "linear"],
  });
  // A split on every feature, so that no derivation is left out as unread.
  const splits = matrix.schema.features.flatMap(({ levels }, at) => (levels ? [] : [[at, 0]]));
  model = attach(modelOf(matrix, splits));
});

test("what is learned is saved and loaded unchanged", () => {
  expect(new Set(model.derived.map(({ kind }) => kind))).toContain("table");
  expect(loadModel(saveModel(model)).derived).toEqual(model.derived);
});

test.each([
  ["a column that is not there", (own) => own[0].columns.fill(99), "derived[0].columns[0]"],
  [
    "a table of a number",
    (own) => own.find(({ kind }) => kind === "table").columns.fill(2),
    "a column of the right type",
  ],
  ["too few values", (own) => own[0].values.pop(), "length of derived[0].values"],
  ["a key twice", (own) => own[0].keys.fill(1), "twice"],
  ["an unknown kind", (own) => Object.assign(own[0], { kind: "constructor" }), "derived[0].kind"],
  [
    "too many keys",
    (own) => Object.assign(own[0], { keys: [...Array(300_000).keys()] }),
    "at most 262144",
  ],
  ["too few for the trees", (own) => own.splice(1), "feature"],
])("a file with %s is refused", (_, damage, message) => {
  const file = JSON.parse(saveModel(model));
  damage(file.derived);
  expect(() => loadModel(JSON.stringify(file))).toThrow(message);
});
