import type { MatrixData } from "@gbt/dmatrix";
import { checkCellCount } from "@gbt/dmatrix/internal";
import { type Model, needsFloat64 } from "@gbt/model";

/** Rows as trees read them, and the model to take them through. */
export interface EncodedRows {
  /** The predictor's model; or with `recode`, the same with its thresholds recoded too. */
  readonly model: Model;
  readonly rows: MatrixData;
  /**
   * Present if the model compares more digits than a matrix holds. The rows then have these
   * stand-ins for their numbers, which lie on the same side of every threshold.
   */
  readonly recode?: (feature: number, value: number) => number;
}

/** Row-major results. They are float64 only for a model whose target needed an origin. */
export type ResultArray = Float32Array | Float64Array;

export function allocateResults({ rules }: Model, rows: number, width: number): ResultArray {
  checkCellCount(rows, width);
  return new (needsFloat64(rules) ? Float64Array : Float32Array)(rows * width);
}

export function baseMarginsOf({ model, rows }: EncodedRows): ResultArray | undefined {
  return (needsFloat64(model.rules) && rows.exactBaseMargins) || rows.baseMargins;
}
