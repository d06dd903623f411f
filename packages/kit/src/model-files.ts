import { type ImportOptions, importModel } from "@gbt/interop";
import { readModel as readWith, type Source } from "@gbt/io";
import type { Model, ModelTypes } from "@gbt/model";

/** Opens a file of gbt, XGBoost or LightGBM, gzipped or not. */
export function readModel<Types extends ModelTypes = ModelTypes>(
  file: Source,
  { signal, ...options }: ImportOptions & { readonly signal?: AbortSignal } = {},
): Promise<Model<Types>> {
  return readWith(file, (bytes) => importModel(bytes, options), { signal }) as Promise<
    Model<Types>
  >;
}
