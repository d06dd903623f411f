import { resolveParameters } from "@gbt/core";
import type { DMatrix, TableLike } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { eachBatch, encode, type Results, requestOf } from "@gbt/predict/internal";
import { explainEncoded, type ShapOptions } from "./shap.js";

const SETTINGS = { interactions: { type: "boolean", default: false, help: "" } } as const;

/** `shapValues`, or `shapInteractions`, for each batch in turn, with one set of warnings for all. */
export function shapBatches<Batch extends DMatrix | TableLike>(
  model: Model,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  options: ShapOptions & { readonly interactions?: boolean } = {},
): AsyncIterable<{ batch: Batch; values: Results }> {
  const request = requestOf(model, options, SETTINGS);
  const { interactions } = resolveParameters(SETTINGS, request.named);
  return eachBatch(model, batches, request, (batch, own) =>
    explainEncoded(encode(model, batch, own), interactions, own),
  );
}
