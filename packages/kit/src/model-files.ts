import { type ImportOptions, importModel } from "@gbt/interop";
import { readModel as readWith, type Source } from "@gbt/io";
import type { Model } from "@gbt/model";

/** Opens a file of gbt, XGBoost or LightGBM, gzipped or not. */
export function readModel(
  file: Source,
  { signal, ...options }: ImportOptions & { readonly signal?: AbortSignal } = {},
): Promise<Model> {
  return readWith(file, (bytes) => importModel(bytes, options), { signal });
}
