import { checkSignal, GbtError } from "@gbt/core";
import { type Model, saveModelLines } from "@gbt/model";
import { loadLargeModel } from "@gbt/model/internal";
import { writeAtomically } from "#host";
import { allBytes } from "../bytes/bytes.js";
import { openSource, pathOf, type Source } from "../sources/source.js";

/** Opens a model file, gzipped or not. `load` opens its bytes: give `importModel` for other formats. */
export async function readModel(
  file: Source,
  load: (bytes: Uint8Array) => Model = loadLargeModel,
  { signal }: { readonly signal?: AbortSignal } = {},
): Promise<Model> {
  checkSignal(signal);
  const { name, chunks } = await openSource(file, signal);
  const bytes = await allBytes(chunks);
  try {
    return load(bytes);
  } catch (error) {
    if (!(error instanceof GbtError)) throw error;
    throw new GbtError(error.code, `${name}: ${error.template}`, { cause: error });
  }
}

/** Saves a model atomically: after any failure, an earlier file of that name is untouched. */
export async function writeModel(file: string | URL, model: Model): Promise<void> {
  await writeAtomically(pathOf(file), saveModelLines(model));
}
