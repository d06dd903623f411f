// Each held-out row's margins, from the fold that did not train on it.
import { Scorer } from "@gbt/booster/internal";
import { isClassLink, type Metric, singleProcess } from "@gbt/core";
import { type MatrixData, selectedRows } from "@gbt/dmatrix";
import { copyRows, exactRows, keptRows } from "@gbt/dmatrix/internal";
import { type Model, outputFromMargins, outputNames } from "@gbt/model";
import type { Division } from "../folds/fold-data.js";
import { type Folds, NEVER_SCORED, scoredRows } from "../folds/folds.js";
import type { Margins } from "../learner.js";
import type { Scores } from "../scores.js";
import type { FoldMargins } from "../training/local-worker.js";

export interface OutOfFold {
  readonly heldOut: MatrixData;
  readonly folds: Folds;
  /** It has the link, the outputs and the classes. */
  readonly shape: Model;
  /** For all the held-out rows, in their order; NaN for one that no fold scored. */
  readonly margins: Margins;
}

/** In the order of the input. */
export interface OutOfFoldPredictions {
  /** Each row's fold: its number from 1, or its text in `foldColumn`; null if the row was not scored. */
  readonly fold: readonly (number | string | null)[];
  /** What each of a row's values is: for classes, the label whose probability it is. */
  readonly columns: readonly string[];
  /** Row-major, and NaN for a row that was not scored. */
  readonly values: Float32Array | Float64Array;
}

export function outOfFold(
  { heldOut, folds }: Division,
  shape: Model,
  parts: readonly FoldMargins[],
): OutOfFold {
  const { outputs } = shape;
  // Under Jest, an array from another thread is no instance of this context's types.
  const wide = parts.some(({ margins }) => margins.BYTES_PER_ELEMENT === 8);
  const all = new (wide ? Float64Array : Float32Array)(heldOut.rows * outputs).fill(NaN);
  for (const { rows, margins } of parts)
    for (let at = 0; at < margins.length; at++)
      all[rows[Math.floor(at / outputs)] * outputs + (at % outputs)] = margins[at];
  return { heldOut, folds, shape, margins: all };
}

export function predictionsOf({ folds, shape, margins }: OutOfFold): OutOfFoldPredictions {
  const { scoredIn, names } = folds;
  const classes = isClassLink(shape.link) ? shape.classes : undefined;
  const values = outputFromMargins(shape, classes ? "probability" : "value", margins);
  const width = values.length / scoredIn.length;
  const fold = Array.from(scoredIn, (own, row) => {
    if (own === NEVER_SCORED) values.fill(NaN, row * width, (row + 1) * width);
    return own === NEVER_SCORED ? null : (names?.[own] ?? own + 1);
  });
  const columns =
    classes?.map(String) ??
    (width === 1 ? ["prediction"] : outputNames(shape).map((name) => `prediction_${name}`));
  return { fold, columns, values };
}

/** What is made of one fold's margins. */
export interface Decided {
  readonly margins: Margins;
  readonly threshold?: number;
}

/** Each fold's scores. `decide` gives the margins of all rows, as that fold is to have them. */
export async function scoresOf(
  { heldOut, folds, shape, margins }: OutOfFold,
  metrics: readonly Metric[],
  decide: (fold: number) => Decided = () => ({ margins }),
): Promise<Scores> {
  const { link, outputs, schema } = shape;
  const scores: Scores = [];
  for (let fold = 0; fold < folds.count; fold++) {
    const { margins: all, threshold } = decide(fold);
    const own = scoredRows(folds, fold);
    const { groups } = heldOut;
    // A scorer takes each group's rows together.
    if (groups) own.sort((a, b) => groups[a] - groups[b] || a - b);
    const data = selectedRows(heldOut, own);
    const rows = {
      ...keptRows(data),
      exact: all instanceof Float64Array ? exactRows(data) : undefined,
    };
    const model = { link, outputs, schema, threshold };
    const scorer = new Scorer("The held-out data", rows, metrics, model, singleProcess, "valid");
    const values = await scorer.score(copyRows(all, outputs, own));
    scores.push(Object.fromEntries(metrics.map(({ name }, k) => [name, values[k]])));
  }
  return scores;
}
