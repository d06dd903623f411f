import type { CategorySet } from "@gbt/core";
import { damaged, finite, integer, list, type Reader, text, ZERO_BAND } from "@gbt/model/internal";
import { type Fields, spelled, statistic, threshold, unsupported } from "../importing/fields.js";
import { ANY_CODE, type SourceNode, treeFrom } from "../importing/nodes.js";

/** The bits of a decision_type. The two above these say what counts as missing. */
const CATEGORICAL = 1;
const DEFAULT_LEFT = 2;
const MISSING_SHIFT = 2;
const MISSING = { none: 0, zero: 1, nan: 2 };
const MAX_DECISION = (MISSING.nan << MISSING_SHIFT) | DEFAULT_LEFT | CATEGORICAL;
const MAX_LEAVES = 1 << 20;
const WORD_BITS = 32;

/** So many entries, separated by spaces. */
export function spaced<Value>(read: Reader<Value>, count: number): Reader<Value[]> {
  return (value, place) =>
    list(read, count, count)(text(value, place).split(" ").filter(Boolean), place);
}

/** Inner nodes keep their numbers, and the leaves follow them. Covers are counts of rows, as in LightGBM's SHAP. */
export function readTree(tree: Fields, columns: number): ReturnType<typeof treeFrom> {
  if (tree.getOr("is_linear", text, "0") !== "0")
    unsupported(
      `${tree.place} of this LightGBM model has linear leaves (linear_tree)`,
      "Train without linear_tree",
    );
  const leaves = tree.get("num_leaves", spelled(integer(1, MAX_LEAVES)));
  const inner = leaves - 1;
  const numbers = (name: string, read: Reader<number>, count = inner): number[] =>
    count === 0 ? [] : tree.get(name, spaced(spelled(read), count));
  const figures = (name: string, count = inner): number[] =>
    tree.getOr(name, text, "") ? numbers(name, statistic, count) : [];

  const values = numbers("leaf_value", finite, leaves);
  const features = numbers("split_feature", integer(0, columns - 1));
  const thresholds = numbers("threshold", threshold);
  const decisions = numbers("decision_type", integer(0, MAX_DECISION));
  // Leaf i is written as −1 − i.
  const [lefts, rights] = ["left_child", "right_child"].map((name) =>
    numbers(name, integer(-leaves, inner - 1)).map((child) =>
      child < 0 ? inner - 1 - child : child,
    ),
  );
  const [gains, innerValues, innerCounts] = ["split_gain", "internal_value", "internal_count"].map(
    (name) => figures(name),
  );
  const counts = figures("leaf_count", leaves);
  const sets = categorySets(tree, inner);

  return treeFrom((id): SourceNode => {
    if (id >= inner)
      return { value: [values[id - inner]], cover: Math.max(0, counts[id - inner] ?? 0) };
    const missing = decisions[id] >> MISSING_SHIFT;
    const test =
      decisions[id] & CATEGORICAL
        ? {
            rule:
              sets[thresholds[id]] ??
              damaged(`${tree.place}.threshold[${id}] should be below num_cat, ${sets.length}`),
            missingLeft: false,
          }
        : {
            rule: firstRight(thresholds[id]),
            // Where nothing counts as missing, NaN is read as zero.
            missingLeft:
              missing === MISSING.none ? thresholds[id] >= 0 : (decisions[id] & DEFAULT_LEFT) !== 0,
            zeroIsMissing: missing === MISSING.zero,
          };
    const split = {
      children: [lefts[id], rights[id]] as const,
      feature: features[id],
      gain: gains[id] ?? 0,
      ...test,
    };
    return { value: [innerValues[id] ?? 0], cover: Math.max(0, innerCounts[id] ?? 0), split };
  }, tree.place);
}

const float = new Float64Array(1);
const bits = new BigInt64Array(float.buffer);

/** LightGBM sends a value left if it is at most the threshold, after reading any tiny value as zero. */
function firstRight(lastLeft: number): number {
  if (lastLeft < 0 && lastLeft >= -ZERO_BAND) return -ZERO_BAND;
  if (lastLeft === Infinity) return lastLeft;
  float[0] = lastLeft < 0 ? lastLeft : Math.max(lastLeft, ZERO_BAND);
  bits[0] += lastLeft < 0 ? -1n : 1n;
  return float[0];
}

/** Each is a run of 32-bit words, with a bit set for every code that goes left. */
function categorySets(tree: Fields, inner: number): CategorySet[] {
  const count = tree.getOr("num_cat", spelled(integer(0, inner)), 0);
  if (count === 0) return [];
  const bounds = tree.get("cat_boundaries", spaced(spelled(integer(0, 0x7fff_ffff)), count + 1));
  const words = tree.get("cat_threshold", spaced(spelled(integer(0, 0xffff_ffff)), bounds[count]));
  return bounds.slice(1).map((end, set) => {
    if (end < bounds[set]) damaged(`${tree.place}.cat_boundaries should never fall`);
    const codes = words
      .slice(bounds[set], end)
      .flatMap((word, at) =>
        word === 0
          ? []
          : [...Array(WORD_BITS).keys()]
              .filter((bit) => (word >>> bit) & 1)
              .map((bit) => at * WORD_BITS + bit),
      );
    if (codes[codes.length - 1] >= ANY_CODE)
      unsupported(
        `${tree.place} lists a category of ${ANY_CODE} or more`,
        "Number the categories from 0",
      );
    return { side: "left", codes };
  });
}
