import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";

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
