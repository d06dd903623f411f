import { type MatrixData, selectedRows } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { EncodedRows, Predictor, ResultArray } from "@gbt/predict";
import { explainEncoded } from "../../../shap/shap.js";
import type { ReportFacts } from "../../facts.js";
import { sampleOf } from "../../page/sample.js";

/** SHAP values are computed for at most so many rows, and so many numbers in all. */
const MOST = { rows: 500, values: 1 << 24 };

/** The SHAP values of a sample of rows. */
export class Contributions {
  readonly model: Model;
  /** The rows as they are plotted, and as they are scored. */
  readonly rows: MatrixData;
  readonly encoded: EncodedRows;
  /** By output, each feature's mean absolute value. */
  readonly sizes: readonly (readonly number[])[];
  readonly #values: ResultArray;

  constructor(model: Model, rows: MatrixData, encoded: EncodedRows, values: ResultArray) {
    this.encoded = encoded;
    this.model = model;
    this.rows = rows;
    this.#values = values;
    this.sizes = model.baseMargin.map((_, output) =>
      model.schema.features.map(
        (_, feature) =>
          this.of(feature, output).reduce((sum, value) => sum + Math.abs(value), 0) / rows.rows,
      ),
    );
  }

  of(feature: number, output: number): number[] {
    const side = this.model.schema.features.length + 1;
    const values: number[] = [];
    for (let row = 0; row < this.rows.rows; row++)
      values.push(this.#values[(row * this.model.outputs + output) * side + feature]);
    return values;
  }

  /** Each feature's size, averaged over the outputs. */
  get overall(): number[] {
    return this.sizes[0].map(
      (_, feature) => this.sizes.reduce((sum, own) => sum + own[feature], 0) / this.sizes.length,
    );
  }
}

/** Nothing for a model that records no cover. */
export async function contributionsTo(
  { rows, encoded }: NonNullable<ReportFacts["data"]>,
  predictor: Predictor,
): Promise<Contributions | undefined> {
  const { model } = predictor;
  if (!model.trees.every(({ left, cover }) => left[0] < 0 || cover[0] > 0)) return undefined;
  const usable = [...Array(rows.rows).keys()].filter((row) => rows.weights?.[row] !== 0);
  const perRow = model.outputs * model.schema.features.length;
  const most = Math.max(1, Math.min(MOST.rows, Math.floor(MOST.values / perRow)));
  const listed = sampleOf(usable.length, most).map((i) => usable[i]);
  const sample = { ...encoded, rows: selectedRows(encoded.rows, listed) };
  const values = await explainEncoded(sample, false, predictor);
  return new Contributions(model, selectedRows(rows, listed), sample, values);
}
