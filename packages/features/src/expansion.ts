// The features that trees are trained on: the columns that are still of use, and then the derived ones.
import type { Feature, Schema } from "@gbt/core";
import { allocateValues, type MatrixData } from "@gbt/dmatrix/internal";
import type { Model as AnyModel, Derivation } from "@gbt/model";
import { derivedNames, derivedWidth, isOrder, Model, withCategorySets } from "@gbt/model/internal";
import type { Examples } from "./examples.js";
import type { Learned } from "./step.js";

/** Beyond so many levels, a column is known to the trees by its statistics alone. Up to them, sets of its categories are short. */
const MANY_LEVELS = 64;

export class Expansion {
  /** For each feature, the columns that it comes from. */
  readonly sources: readonly (readonly number[])[];
  readonly #original: Schema;
  readonly #derived: readonly Derivation[];
  readonly #schema: Schema;
  readonly #kept: readonly number[];
  /** For each feature, its number in the model. */
  readonly #numbers: readonly number[];

  constructor(original: Schema, derived: readonly Derivation[]) {
    const { features } = original;
    const replaced = new Set(
      derived
        .filter((own) => isOrder(own) && !hasFewLevels(own, original))
        .map(({ columns }) => columns[0]),
    );
    const kept = [...features.keys()].filter((column) => !replaced.has(column));
    const taken = new Set(features.map(({ name }) => name));
    const added = derivedNames({ schema: original, derived }).map((given): Feature => {
      let name = given;
      while (taken.has(name)) name += "′";
      taken.add(name);
      return { name };
    });
    this.#original = original;
    this.#derived = derived;
    this.#kept = kept;
    this.#numbers = [...kept, ...added.map((_, index) => features.length + index)];
    this.#schema = {
      ...original,
      features: [...kept.map((column) => ({ ...features[column], text: undefined })), ...added],
    };
    this.sources = [
      ...kept.map((column) => [column]),
      ...derived.flatMap((own) => Array<readonly number[]>(derivedWidth(own)).fill(own.columns)),
    ];
  }

  trainingRows(data: Examples["data"], learned: readonly Learned[]): MatrixData {
    const own = this.#selected(data, this.#kept);
    const values = own.values as Float32Array;
    const width = this.#numbers.length;
    let first = this.#kept.length;
    for (const { derivation, values: derived } of learned) {
      const count = derivedWidth(derivation);
      for (let row = 0; row < data.rows; row++)
        for (let k = 0; k < count; k++) values[row * width + first + k] = derived[row * count + k];
      first += count;
    }
    return own;
  }

  /** From rows that have all the model's features. */
  otherRows(data: MatrixData): MatrixData {
    return this.#selected(data, this.#numbers);
  }

  #selected(data: MatrixData, features: readonly number[]): MatrixData {
    const given = data.values as Float32Array;
    const [from, to] = [data.schema.features.length, this.#numbers.length];
    const values = allocateValues(data.rows, to);
    for (let row = 0; row < data.rows; row++)
      for (let k = 0; k < features.length; k++)
        values[row * to + k] = given[row * from + features[k]];
    return { ...data, schema: this.#schema, values, digits: undefined, typed: undefined };
  }

  modelOf(model: AnyModel): AnyModel {
    const schema = { ...model.schema, features: this.#original.features };
    const trees = model.trees.map((tree) => ({
      ...tree,
      feature: tree.feature.map((feature) => (feature < 0 ? feature : this.#numbers[feature])),
    }));
    const whole = new Model({
      ...model,
      schema,
      ...(this.#derived.length > 0 && { derived: this.#derived }),
      trees,
    });
    return withCategorySets(whole, (own) => hasFewLevels(own, schema));
  }
}

function hasFewLevels({ columns }: Derivation, { features }: Schema): boolean {
  return (features[columns[0]].levels as number) <= MANY_LEVELS;
}
