// The plain walk and the kernel, against the rules of docs/model-file.md read straight from a tree's arrays.

import fc from "fast-check";
import { expect, test } from "vitest";
import { compileKernels, instantiate } from "../../../testing/kernels.js";
import { Model } from "../src/index.js";
import { forestOf } from "../src/model.js";
import { placeForest } from "../src/trees/place-forest.js";

const LEVELS = 4;
const FEATURES = [{ name: "a" }, { name: "b" }, { name: "c", levels: LEVELS }];
const NUMBERS = [-2, -1, -0.5, 0, 2 ** -120, 0.5, 1, 1.5, 2, 3, 4, 7];

function goesLeft(tree, node, value, { unseenCategory }) {
  const set = tree.categories?.find((own) => own.node === node);
  const isMissing =
    Number.isNaN(value) ||
    (tree.zeroIsMissing?.includes(node) && Math.abs(value) <= 1e-35) ||
    (set && unseenCategory === "missing" && ![...Array(LEVELS).keys()].includes(value));
  if (isMissing) return tree.missingLeft[node] === 1;
  if (!set) return value < tree.threshold[node];
  const code = value < 0 && unseenCategory !== "truncated" ? -1 : Math.trunc(value);
  return set.codes.includes(code) === (set.side === "left");
}

function leafOf(tree, row, rules) {
  let node = 0;
  while (tree.left[node] >= 0)
    node = (goesLeft(tree, node, row[tree.feature[node]], rules) ? tree.left : tree.right)[node];
  return node;
}

const nodes = fc.array(
  fc.record({
    splits: fc.constantFrom(true, true, false),
    feature: fc.nat(2),
    threshold: fc.constantFrom(-Infinity, Infinity, ...NUMBERS),
    missingLeft: fc.nat(1),
    zeroIsMissing: fc.boolean(),
    side: fc.constantFrom("left", "right"),
    codes: fc.subarray([0, 1, 2, 3]),
    value: fc.integer({ min: -64, max: 64 }),
  }),
  { minLength: 15, maxLength: 15 },
);

/** A plain one has thresholds only, and so may be walked beside three others. */
function treeOf(drawn, round, plain) {
  const left = [];
  for (let size = 1; left.length < size; size += left.at(-1) < 0 ? 0 : 2)
    left.push(drawn[left.length].splits && size < drawn.length ? size : -1);
  const field = (name) => left.map((_, node) => drawn[node][name]);
  const feature = left.map((child, node) =>
    child < 0 ? -1 : drawn[node].feature % (plain ? 2 : 3),
  );
  const splitsOn = (wanted) => [...left.keys()].filter((node) => feature[node] === wanted);
  return {
    round,
    output: round % 2,
    weight: round % 3 ? undefined : 0.5,
    left,
    right: left.map((child) => (child < 0 ? -1 : child + 1)),
    feature,
    threshold: field("threshold"),
    missingLeft: field("missingLeft"),
    value: field("value"),
    ...(!plain && {
      zeroIsMissing: splitsOn(1).filter((node) => drawn[node].zeroIsMissing),
      categories: splitsOn(2).map((node) => ({ ...drawn[node], node })),
    }),
  };
}

test("a row takes the way that the file's rules give, at each split and down each tree", () =>
  fc.assert(
    fc.property(
      fc.array(nodes, { minLength: 1, maxLength: 9, size: "max" }),
      fc.boolean(),
      fc.constantFrom("missing", "unlisted", "truncated"),
      fc.array(fc.tuple(...FEATURES.map(() => fc.constantFrom(NaN, ...NUMBERS))), { minLength: 5 }),
      (drawn, plain, unseenCategory, rows) => {
        const trees = drawn.map((own, index) => treeOf(own, index + 1, plain));
        const rules = { precision: "float32", sums: "float32", unseenCategory };
        const schema = { features: FEATURES };
        const model = new Model({ schema, link: "identity", baseMargin: [1, 2], rules, trees });
        for (const row of rows) {
          const leaves = trees.map((tree) => leafOf(tree, row, rules));
          const margins = [1, 2];
          for (const [index, { output, value, weight = 1 }] of trees.entries())
            margins[output] += value[leaves[index]] * weight;
          expect([model.predict(row, { output: "leaf" })].flat()).toEqual(leaves);
          expect(model.predict(row, { output: "margin" })).toEqual(margins);

          const [first] = trees;
          const splits = [...first.left.keys()].filter((node) => first.left[node] >= 0);
          const values = Float32Array.from(row);
          expect(splits.map((node) => forestOf(model).goesLeft(node, values))).toEqual(
            splits.map((node) => goesLeft(first, node, row[first.feature[node]], rules)),
          );
        }
      },
    ),
    { numRuns: 150 },
  ));

const { kernels, arena } = await instantiate(
  await compileKernels("kernels/walk.ts", import.meta.url),
);

/** `[values, columns, offsets, indices, absent]`. Sparse rows leave out their zeros. */
function placeRows(rows, sparse) {
  const place = (type, numbers) => arena.from(type, numbers).byteOffset;
  if (!sparse) return [place(Float32Array, rows.flat()), FEATURES.length, 0, 0, 0];
  const stored = rows.map((row) => [...row.keys()].filter((feature) => row[feature] !== 0));
  const offsets = [0];
  for (const { length } of stored) offsets.push(offsets.at(-1) + length);
  const values = rows.flat().filter((value) => value !== 0);
  return [
    place(Float32Array, values),
    FEATURES.length,
    place(Uint32Array, offsets),
    place(Uint32Array, stored.flat()),
    0,
  ];
}

test("so it does in the kernel, among few rows or many, dense or sparse", () =>
  fc.assert(
    fc.property(
      fc.array(nodes, { minLength: 1, maxLength: 4 }),
      fc.boolean(),
      fc.constantFrom("missing", "unlisted", "truncated"),
      fc.array(fc.tuple(...FEATURES.map(() => fc.constantFrom(NaN, ...NUMBERS))), {
        minLength: 1,
        maxLength: 80,
        size: "max",
      }),
      (drawn, plain, unseenCategory, rows) => {
        const trees = drawn.map((own, index) => treeOf(own, index + 1, plain));
        const rules = { precision: "float32", sums: "float32", unseenCategory };
        const model = new Model({
          schema: { features: FEATURES },
          baseMargin: [0, 0],
          rules,
          trees,
        });
        const leaves = rows.map((row) => trees.map((tree) => leafOf(tree, row, rules)));
        const margins = Array(2 * rows.length).fill(0);
        for (const [row, own] of leaves.entries())
          for (const [index, { output, value, weight = 1 }] of trees.entries())
            margins[2 * row + output] += value[own[index]] * weight;

        for (const sparse of [false, true]) {
          arena.clear();
          const scratch = arena.allocate(Uint8Array, 70_000).byteOffset;
          // Its fields are in the order of the kernel's parameters.
          const forest = Object.values(placeForest(forestOf(model), trees.length, rules, arena));
          const task = [scratch, ...forest, ...placeRows(rows, sparse), rows.length];
          const reached = arena.allocate(Float32Array, rows.length * trees.length);
          const sums = arena.allocate(Float64Array, margins.length);
          kernels.walkRows(...task, reached.byteOffset, 0);
          kernels.walkRows(...task, sums.byteOffset, 2);
          expect([[...reached], [...sums]]).toEqual([leaves.flat(), margins]);
        }
      },
    ),
  ));
