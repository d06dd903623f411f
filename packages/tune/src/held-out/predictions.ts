// What a report draws: the held-out rows, and what was predicted for them.
import type { MatrixData } from "@gbt/dmatrix";
import type { Margins } from "../learner.js";

export interface HeldOutPredictions {
  /** Those that a fold scored are `scored`. */
  readonly rows: MatrixData;
  readonly scored: Uint32Array;
  /** For all of `rows`, row-major, after any calibration. */
  readonly margins: Margins;
  /** With intervals: each row's lower and upper bound, or NaN for one that was given none. */
  readonly bounds?: Float64Array;
}
