// A held-out run's scores by fold and by segment.
import { GbtError, showOption } from "@gbt/core";
import type { Table } from "@gbt/dmatrix";
import { inGroups } from "../evaluation/predicted.js";
import {
  partsBy,
  type SegmentBy,
  type SegmentScores,
  scoresBySegment,
} from "../evaluation/segments.js";
import { NEVER_SCORED, scoredRows } from "../folds/folds.js";
import { withoutFeatures } from "../rows/without-features.js";
import type { Scores } from "../scores.js";
import type { Examined } from "./examine.js";
import { type OutOfFold, scoresOf } from "./out-of-fold.js";
import type { Setup } from "./setup.js";

export interface SegmentOptions {
  /** What divides the rows into segments to score. */
  readonly by?: SegmentBy;
  /** The one that the matrix was made from, if `by` is the name of a column. */
  readonly table?: Table;
}

export interface FoldScores extends Omit<SegmentScores, "segment"> {
  readonly fold: number | string;
}

/** `judged` has the learner's own scores of the folds, which serve if its metrics were not given. */
type PartScorer = (
  predicted: OutOfFold,
  judged: Scores,
) => Promise<{ byFold: FoldScores[]; segments?: SegmentScores[] }>;

/** Divides the rows at once, so that a mistake in `by` is refused before any training. */
export function partScorer({ heldOut, folds, start }: Examined, setup: Setup): PartScorer {
  const { metrics } = setup;
  const { by, table }: SegmentOptions = setup.named;
  if (by !== undefined && !metrics)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("by")} needs the learner's ${showOption("metrics")}, to score the segments with. Give them too.`,
    );
  const parts =
    by === undefined
      ? undefined
      : partsBy(by, table, heldOut, inGroups(heldOut, scoredRows(folds)));
  const sizes = new Uint32Array(folds.count);
  for (const fold of folds.scoredIn) if (fold !== NEVER_SCORED) sizes[fold]++;

  return async ({ margins, shape: { link, outputs, schema }, shape }, judged) => {
    // A starting model's threshold holds for what goes on from it.
    const threshold = start?.threshold;
    const scores = metrics
      ? await scoresOf({ heldOut, folds, shape, margins }, metrics, () => ({
          margins,
          threshold,
        }))
      : judged;
    const byFold = scores.map((own, fold) => ({
      fold: folds.names?.[fold] ?? fold + 1,
      rows: sizes[fold],
      scores: own,
    }));
    if (!parts || !metrics) return { byFold };
    const predicted = {
      rows: withoutFeatures(heldOut),
      margins,
      shape: { link, outputs, schema, threshold },
    };
    return { byFold, segments: await scoresBySegment(predicted, metrics, parts, setup) };
  };
}
