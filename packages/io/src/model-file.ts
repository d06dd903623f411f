import { GbtError } from "@gbt/core";
import { loadModel, type Model, saveModel } from "@gbt/model";
import { pathOf, readBytes } from "./read-bytes.js";
import { writeAtomically } from "./write-file.js";

/** Opens a model file, gzipped or not. `load` opens its bytes: give `importModel` for other formats. */
export async function readModel(
  file: string | URL,
  load: (bytes: Uint8Array) => Model = loadModel,
): Promise<Model> {
  const path = pathOf(file);
  const chunks: Buffer[] = [];
  for await (const chunk of readBytes(path)) chunks.push(chunk);
  try {
    return load(Buffer.concat(chunks));
  } catch (error) {
    if (!(error instanceof GbtError)) throw error;
    throw new GbtError(error.code, `${path}: ${error.message}`, { cause: error });
  }
}

/** Saves a model atomically: after any failure, an earlier file of that name is untouched. */
export async function writeModel(file: string | URL, model: Model): Promise<void> {
  await writeAtomically(pathOf(file), saveModel(model));
}
