import { importModel } from "@gbt/interop";
import { readModel as readWith } from "@gbt/io";
import type { Model } from "@gbt/model";

/** Opens a file of gbt, XGBoost or LightGBM, gzipped or not. */
export function readModel(file: string | URL): Promise<Model> {
  return readWith(file, importModel);
}
