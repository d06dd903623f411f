// A report draws scores, but cannot work them out: that takes metrics by name, and the rules of
// training. @gbt/tune has an object of this shape, and @gbt/kit hands it in.
import type { Objective, OtherOptions } from "@gbt/core";
import type { ConformOptions, Data, MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { EncodedRows, Predictor } from "@gbt/predict";
import type { Curve } from "../plots/curves.js";
import type { Finding, Scored } from "./facts.js";

export interface Assessor {
  /** Declares the options that say how labelled rows are read and scored. */
  readonly options: OtherOptions;
  traitsOf(model: Model): Omit<Objective, "gradients">;
  /** For `Predictor.encode`: the columns of labels, weights, groups and the like. */
  labelOptions(predictor: Predictor): Partial<ConformOptions>;
  /**
   * Scores labelled data. `encoded` is that data, and `rows` the same without recoding. For a model
   * that recorded no learning curves, it gives some of this data.
   */
  assess(
    predictor: Predictor,
    data: Data,
    encoded: EncodedRows,
    rows: MatrixData,
  ): Promise<Omit<Scored, "heldOut"> & { readonly curves: readonly Omit<Curve, "data">[] }>;
  /** The out-of-fold predictions that `fit` kept of this model, if it did. */
  outOfFold(predictor: Predictor): OutOfFold | undefined;
}

export interface OutOfFold {
  readonly encoded: EncodedRows;
  readonly scored: Scored;
  readonly findings: readonly Finding[];
  /** Of the table that it was fitted to. */
  readonly source?: string;
}
