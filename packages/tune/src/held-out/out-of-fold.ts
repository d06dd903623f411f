// Each held-out row's margins, from the fold that did not train on it.

import { marginScorer } from "@gbt/booster";
import { isClassLink, type Metric } from "@gbt/core";
import { type MatrixData, selectedRows } from "@gbt/dmatrix";
import { copyRows } from "@gbt/dmatrix/internal";
import { type Model, outputFromMargins, outputNames } from "@gbt/model";
import { byName, inGroups } from "../evaluation/predicted.js";
import type { Division } from "../folds/fold-data.js";
import { type Folds, NEVER_SCORED, scoredRows } from "../folds/folds.js";
import type { Margins } from "../learner.js";
import { withoutFeatures } from "../rows/without-features.js";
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

/** Gives each fold's scores. `decide` gives the margins of all rows, as that fold is to have them. */
export type FoldScorer = (decide: (fold: number) => Decided) => Promise<Scores>;

/** Gathers and checks each fold's labels once, however many margins are then scored. */
export function foldScorer(
  { heldOut, folds, shape, margins }: OutOfFold,
  metrics: readonly Metric[],
): FoldScorer {
  const { link, outputs, schema } = shape;
  const labelled = withoutFeatures(heldOut);
  const options = {
    name: "The held-out data",
    set: "valid",
    exact: margins instanceof Float64Array,
  };
  const known: { rows: Uint32Array; threshold?: number; score: ReturnType<typeof marginScorer> }[] =
    [];
  return async (decide) => {
    const scores: Scores = [];
    for (let fold = 0; fold < folds.count; fold++) {
      const { margins: all, threshold } = decide(fold);
      if (!known[fold] || known[fold].threshold !== threshold) {
        const rows = inGroups(heldOut, scoredRows(folds, fold));
        const score = marginScorer(
          selectedRows(labelled, rows),
          metrics,
          { link, outputs, schema, threshold },
          options,
        );
        known[fold] = { rows, threshold, score };
      }
      const { rows, score } = known[fold];
      scores.push(byName(metrics, await score(copyRows(all, outputs, rows))));
    }
    return scores;
  };
}

/** Each fold's scores: of its margins as they are, or of what `decide` makes of them. */
export function scoresOf(
  predicted: OutOfFold,
  metrics: readonly Metric[],
  decide: (fold: number) => Decided = () => ({ margins: predicted.margins }),
): Promise<Scores> {
  return foldScorer(predicted, metrics)(decide);
}
