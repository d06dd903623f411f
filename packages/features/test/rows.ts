import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { Model, OWN_RULES } from "@gbt/model";

const quiet = { onWarning() {} };
export const draw = (name, row) => random(randomKey(0, name), row);
export const rowsOf = (count, make) =>
  Array.from({ length: count }, (_, row) => make((name) => draw(name, row), row));
export const matrixOf = (rows, options) =>
  DMatrix.fromTable(rows, { target: "y", ...quiet, ...options });
export const columnsOf = ({ values, schema: { features } }) =>
  Object.fromEntries(
    features.map(({ name }, k) => [
      name,
      Array.from(values.filter((_, at) => at % features.length === k)),
    ]),
  );

export const WORDS = "red green blue fast slow cheap dear broken fine large small new old".split(
  " ",
);
export const sentence = (u) =>
  [1, 2, 3, 4, 5].map((k) => WORDS[Math.floor(WORDS.length * u(`word ${k}`))]).join(" ");
export const mixed = (count) =>
  rowsOf(count, (u) => ({
    shop: `s${Math.floor(30 * u("shop"))}`,
    town: `t${Math.floor(12 * u("town"))}`,
    x: u("x"),
    z: u("z"),
    note: sentence(u),
    y: (Math.floor(30 * u("shop")) % 4) + u("x") - u("z") + u("y"),
  }));

/** With a tree for each split. The first adds 1 from its threshold up, the second 2, and so on. */
export const modelOf = ({ schema }, splits) =>
  new Model({
    schema,
    objective: { name: "any", parameters: {} },
    link: "identity",
    defaultOutput: "value",
    baseMargin: [0],
    rules: OWN_RULES,
    parameters: {},
    history: [],
    trees: splits.map(([feature, threshold], at) => ({
      round: at + 1,
      output: 0,
      left: [1, -1, -1],
      right: [2, -1, -1],
      feature: [feature, -1, -1],
      threshold: [threshold, 0, 0],
      missingLeft: [1, 0, 0],
      value: [0, 0, at + 1],
      gain: [1, 0, 0],
      cover: [2, 1, 1],
    })),
  });
