import { resolveParameters } from "@gbt/core";
import type { DMatrix, TableLike } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { Predictor, type ResultArray } from "@gbt/predict";
import { explainEncoded, type ShapOptions } from "./shap.js";

const SETTINGS = { interactions: { type: "boolean", default: false, help: "" } } as const;

/** `shapValues`, or `shapInteractions`, for each batch in turn, with one set of warnings for all. */
export function shapBatches<Batch extends DMatrix | TableLike>(
  model: Model,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  options: ShapOptions & { readonly interactions?: boolean } = {},
): AsyncIterable<{ batch: Batch; values: ResultArray }> {
  const predictor = new Predictor(model, options, SETTINGS);
  const { interactions } = resolveParameters(SETTINGS, predictor.options);
  return predictor.batches(batches, (batch, own) =>
    explainEncoded(own.encode(batch), interactions, own),
  );
}
