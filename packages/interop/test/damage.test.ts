import { GbtError, random, randomKey } from "@gbt/core";
import { loadModel, saveModel } from "@gbt/model";
import { expect, test } from "vitest";
import { importModel } from "../src/index.js";
import { lightgbmFiles, xgboostFile } from "./fixtures.js";

const SOURCES = [
  ...[
    "3.4.2-categorical-recoder.json",
    "3.4.2-categorical-ubj.ubj",
    "3.4.2-vector-leaf-multiclass-ubj.ubj",
    "1.7.6-dart.json",
  ],
  ...[
    "1.7.6-gblinear-multiclass.json",
    "3.4.2-pruned-exact.json",
    "3.4.2-expectile.json",
    "3.4.2-early-stopped.json",
  ],
].map((name) => [name, xgboostFile(name).bytes]);
for (const name of ["frame", "multiclass"])
  SOURCES.push([name, Buffer.from(lightgbmFiles.find((file) => file.name === name).text)]);
SOURCES.push(["gbt", Buffer.from(saveModel(importModel(SOURCES[0][1])))]);

const TOKENS = [
  "-1",
  "0",
  "1",
  "7",
  "0.5",
  "99999999999",
  "1e999",
  "NaN",
  "-Infinity",
  "null",
  '""',
  "[]",
  "{}",
  "true",
  "nan",
  "",
];

function mutate(bytes, seed) {
  let index = 0;
  const below = (count) => Math.floor(random(randomKey(seed, "damage"), index++) * count);
  const text = bytes.toString("latin1");
  const at = below(text.length);
  const splice = (start, length, added) =>
    Buffer.from(text.slice(0, start) + added + text.slice(start + length), "latin1");
  if (seed % 8 === 0) return bytes.subarray(0, at);
  if (seed % 8 === 1) return splice(at, 1 + below(40), "");
  if (seed % 8 === 2) return splice(at, 0, text.substr(below(text.length), below(40)));
  if (seed % 8 === 3 || text.startsWith("{L"))
    return splice(at, 1, String.fromCharCode([0, 1, 127, 255, below(256)][below(5)]));
  const numbers = [...text.matchAll(/-?\d[\d.eE+-]*/g)];
  const number = numbers[below(numbers.length)];
  return splice(number.index, number[0].length, TOKENS[below(TOKENS.length)]);
}

test.each(SOURCES)("damage to %s gives a clear error, or a model that is sound", (_, bytes) => {
  let refused = 0;
  for (let seed = 0; seed < 400; seed++) {
    let model = null;
    try {
      model = importModel(mutate(bytes, seed));
    } catch (error) {
      expect(error, `seed ${seed}: ${error.stack}`).toBeInstanceOf(GbtError);
      refused++;
      continue;
    }
    // The project's own reader checks every field again.
    const predictions = [null, 1].map((cell) =>
      loadModel(saveModel(model)).predict(model.schema.features.map(() => cell)),
    );
    expect(predictions.flat().some(Number.isNaN), `seed ${seed}`).toBe(false);
  }
  expect(refused).toBeGreaterThan(100);
});

const json = String(xgboostFile("3.4.2-regression.json").bytes);
const ubjson = (text) => Buffer.from(`{i\x01a${text}`, "latin1");

test.each([
  [
    json.replace('"left_children":[1,3', '"left_children":[1,0'),
    "trees[0], node 1, leads to node 0 again",
  ],
  [
    json.replace('"right_children":[2', '"right_children":[999'),
    "trees[0].right_children[0] should be an integer from 0 to",
  ],
  [
    json.replace(/"split_indices":\[\d/, '"split_indices":[5'),
    "trees[0].split_indices[0] should be an integer from 0 to 4, but it is 5",
  ],
  [json.replace(/"num_nodes":"\d+"/, '"num_nodes":"2000000000"'), "trees[0].tree_param.num_nodes"],
  [
    json.replace(/"num_feature":"5","num_target"/, '"num_feature":"2000000000","num_target"'),
    "learner.learner_model_param.num_feature",
  ],
  [json.slice(0, 500), "cut short or broken"],
  [
    `{"learner":${"[".repeat(1e6)}${"]".repeat(1e6)}}`,
    "learner should be an object, but it is an Array",
  ],
  [ubjson("[$d#L\x7f\0\0\0\0\0\0\0"), "bytes left, at byte 17"],
  [ubjson("[$Z#l\x7f\0\0\0"), "typed array that is not a count of numbers"],
  [ubjson("[".repeat(1e6)), "nests deeper than the limit of 64"],
  [lightgbmFiles[0].text.slice(0, 2000), 'without "end of trees"'],
  ["", "it is empty"],
])("names the place %#", (source, message) => expect(() => importModel(source)).toThrow(message));
