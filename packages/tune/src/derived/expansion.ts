// Derived features are learned first, and the trained model is then made to take the original rows.
import type { Schema } from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import { type DerivedFeatures, type DeriveOptions, deriveFeatures } from "@gbt/features";
import { Model, type Tree } from "@gbt/model";

/** Rows with more features than columns, and the way from a model of those back to one of the columns. */
export interface Expansion extends Pick<DerivedFeatures, "matrix" | "sources" | "apply"> {
  /** For the round loop, in place of the starting model. */
  readonly initModel?: Model;
  /** Loses nothing, so that `treesIn` can undo it. */
  modelOf(trained: Model): Model;
  treesIn(saved: Model): readonly Tree[];
  /** The same predictions from the shortest file. */
  finish(trained: Model): Model;
}

/** The features that `derive` names, and a score for each column of free text. */
export async function freshExpansion(data: DMatrix, options: DeriveOptions): Promise<Expansion> {
  const features = await deriveFeatures(data, options);
  return {
    ...features,
    modelOf: (trained) => withDerivations(trained, data.schema, features.derived),
    treesIn: ({ trees }) => trees,
    finish: features.attach,
  };
}

/** A model of the columns and the derived features, as one of the columns. */
export function withDerivations(
  model: Model,
  { features }: Schema,
  derived: Model["derived"] = [],
): Model {
  return new Model({
    ...model,
    schema: { ...model.schema, features },
    derived: derived.length > 0 ? derived : undefined,
  });
}
