import type { OtherOptions } from "@gbt/core";
import type { Data, MatrixData } from "@gbt/dmatrix";
import type { EncodedRows, Predictor } from "@gbt/predict";
import type { Catalog } from "../catalog.js";
import { namedScoringOptions, withUsualSide } from "../evaluation/metric-choice.js";
import { type LabelOptions, labelOptions } from "../evaluation/options.js";
import { assessRows, type GivenAssessment } from "./given-rows.js";
import { assessOutOfFold } from "./out-of-fold.js";

/** What the report of @gbt/explain asks for, which says what each part is to do. */
interface Assessor extends Pick<Catalog, "traitsOf"> {
  readonly options: OtherOptions;
  labelOptions(predictor: Predictor): LabelOptions;
  assess(
    predictor: Predictor,
    data: Data,
    encoded: EncodedRows,
    rows: MatrixData,
  ): Promise<GivenAssessment>;
  readonly outOfFold: typeof assessOutOfFold;
}

export function assessorOf(catalog: Catalog): Assessor {
  // A report's charts go by the model's own positive class and threshold.
  const { positiveClass: _, threshold: __, ...options } = namedScoringOptions(catalog);
  return {
    options,
    traitsOf: (model) => catalog.traitsOf(model),
    labelOptions: (predictor) => labelOptions(withUsualSide(predictor, catalog)),
    assess: (predictor, data, encoded, rows) => assessRows(predictor, data, encoded, rows, catalog),
    outOfFold: assessOutOfFold,
  };
}
