import { counted, GbtError, type Metric, singleProcess } from "@gbt/core";
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { checkNotEmpty } from "../rows/check-rows.js";
import { keptRows, keptSelector } from "../rows/kept-rows.js";
import { Scorer } from "./scorer.js";

interface ScorerOptions {
  /** Opens a message about the data. Default "The data to score". */
  readonly name?: string;
  /** What the metrics are told that the data set is called. */
  readonly set?: string;
  /** Gives the metrics labels and predictions in float64, for a target that needed an origin. */
  readonly exact?: boolean;
}

/**
 * Checks that the metrics suit the labelled rows and the model's outputs, and gives a function that
 * scores margins as training does: one score for each metric. The margins are row-major, for all of
 * the data's rows in their order. Rows of zero weight do not count. Await each call before the next.
 */
export function marginScorer(
  data: MatrixData,
  metrics: readonly Metric[],
  model: Pick<Model, "link" | "outputs" | "schema" | "threshold">,
  { name = "The data to score", set, exact }: ScorerOptions = {},
): (margins: Float32Array | Float64Array) => Promise<number[]> {
  const kept = keptRows(data);
  checkNotEmpty(name, kept.rows, data.rows);
  const select = keptSelector(data);
  // The margins have their origin already, so the labels are measured from 0.
  const labels = exact && select(data.exactLabels ?? Float64Array.from(labelsOf(data)));
  const rows = labels
    ? { ...kept, exact: { labels, offsets: new Float64Array(labels.length) } }
    : kept;
  const scorer = new Scorer(name, rows, metrics, model, singleProcess, set);
  return async (margins) => {
    if (margins.length !== data.rows * model.outputs)
      throw new GbtError(
        "INVALID_SHAPE",
        `${name} has ${counted(data.rows, "row")} and the model ${counted(model.outputs, "output")}, ` +
          `but there are ${counted(margins.length, "margin")}. Give one for each row and output.`,
      );
    return scorer.score(select(margins));
  };
}
