// Linear scores: of a column's words, or of the numbers and categories of many columns.
import type { Derivation } from "@gbt/model";
import { shortened } from "../digits.js";
import { type Examples, FOLDS } from "../examples.js";
import type { Learned } from "../step.js";
import { type Penalties, regress, scoreRow } from "./regression.js";
import { type Terms, termsOf } from "./terms.js";

/** A row's words, tags or vector come to a length of about 1, and so does each of its other columns. */
const PENALTIES = {
  content: { numbers: 3, classes: 0.2 },
  others: { numbers: 1, classes: 0.3 },
};

interface Problem {
  readonly shape: Derivation;
  readonly terms: Terms;
  readonly penalties: Penalties;
}

function problemOf(examples: Examples, columns: readonly number[]): Problem {
  const { content } = examples.data.schema.features[columns[0]];
  const scales = columns.flatMap((column) => scalesOf(examples, column));
  const shape: Derivation = { kind: "linear", columns, scales };
  return {
    shape,
    terms: termsOf(examples, shape, content === "text" || content === "tags"),
    penalties: content ? PENALTIES.content : PENALTIES.others,
  };
}

/** A number's mean, and the inverse of its standard deviation. */
function scalesOf({ data }: Examples, column: number): number[] {
  const { features } = data.schema;
  const { content, levels } = features[column];
  if (content === "vector") return [0, inverseLength(data.typed?.get(column) as number[][])];
  if (content || levels !== undefined) return [0, 1];
  let [count, mean, squares] = [0, 0, 0];
  for (let at = column; at < data.values.length; at += features.length) {
    const value = data.values[at];
    if (Number.isNaN(value)) continue;
    const distance = value - mean;
    mean += distance / ++count;
    squares += distance * (value - mean);
  }
  return [mean, squares > 0 ? shortened(Math.sqrt(count / squares)) : 1];
}

/** Of their root mean square. */
function inverseLength(vectors: readonly number[][]): number {
  let [count, squares] = [0, 0];
  for (const vector of vectors) {
    count += +(vector.length > 0);
    for (const value of vector) squares += value * value || 0;
  }
  return squares > 0 ? shortened(Math.sqrt(count / squares)) : 1;
}

function derivationOf(
  { width }: Examples,
  { shape, terms }: Problem,
  weights: Float64Array,
): Derivation {
  const { keys, emphases } = terms;
  const order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
  return {
    ...shape,
    base: Array.from(weights.subarray(-width), shortened),
    keys: order.map((term) => keys[term]),
    values: order.flatMap((term) =>
      Array.from(weights.subarray(term * width, (term + 1) * width), (weight) =>
        shortened(weight * emphases[term]),
      ),
    ),
  };
}

export async function scoreOf(examples: Examples, columns: readonly number[]): Promise<Derivation> {
  const problem = problemOf(examples, columns);
  const [weights] = await regress(examples, problem.terms, problem.penalties, [FOLDS]);
  return derivationOf(examples, problem, weights);
}

/** For classes its features are margins, and for numbers their distances from the mean. */
export async function learnScore(examples: Examples, columns: readonly number[]): Promise<Learned> {
  const { width, folds } = examples;
  const problem = problemOf(examples, columns);
  const values = new Float32Array(folds.length * width);
  const scores = new Float64Array(width);
  // One without each fold, and the last from all rows.
  const weights = await regress(examples, problem.terms, problem.penalties, [
    ...Array(FOLDS + 1).keys(),
  ]);
  for (let row = 0; row < folds.length; row++) {
    scoreRow(problem.terms, weights[folds[row]], row, scores);
    for (let k = 0; k < width; k++) values[row * width + k] = scores[k];
  }
  return { derivation: derivationOf(examples, problem, weights[FOLDS]), values };
}
