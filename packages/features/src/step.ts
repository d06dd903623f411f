import type { MatrixData } from "@gbt/dmatrix";
import type { Derivation } from "@gbt/model";
import type { Examples } from "./examples.js";

/**
 * A way of your own to derive features, for the `derive` option of `deriveFeatures`. It gives data and
 * no code, so the model file holds its results, and prediction never needs the step.
 */
export interface Step {
  /** For messages. */
  readonly name: string;
  /**
   * Derivations of some of `columns`, which are places in the schema. `rows` are labelled and dense,
   * and none has zero weight.
   *
   * If it gives a table or a linear score, it is called again without each fold of the rows, so that
   * no training row's features are learned from its own label. Each such call must give those again,
   * of the same columns and with as many features.
   */
  learn(
    rows: MatrixData,
    columns: readonly number[],
  ): readonly Derivation[] | Promise<readonly Derivation[]>;
}

export interface Learned {
  readonly derivation: Derivation;
  /** The training rows' features, row-major. None has been learned from its own row's label. */
  readonly values: Float32Array;
}

/** A step that keeps labels out of the training rows' features by itself. The built-in ones do, in one pass. */
export interface OutOfFoldStep {
  /** Whether its features come from several columns. */
  readonly mixes: boolean;
  /** From some of these columns. */
  learn(examples: Examples, columns: readonly number[]): Learned[] | Promise<Learned[]>;
}
