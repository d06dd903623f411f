import { expect, test } from "vitest";
import { importModel } from "../src/index.js";
import { expectSoundOrRefused, SOURCES } from "./damage.js";
import { lightgbmFiles, xgboostFile } from "./fixtures.js";

test.each(SOURCES)("damage to %s gives a clear error, or a model that is sound", (_, bytes) =>
  expectSoundOrRefused(bytes, 300),
);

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
