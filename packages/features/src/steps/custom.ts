// Runs a user's step: checks what it gives, and works out the training rows' features out of fold.
import { GbtError, show, showColumn, showOption } from "@gbt/core";
import { type MatrixData, selectedRows, withDerived } from "@gbt/dmatrix";
import {
  type Derivation,
  describeDerivation,
  loadModel,
  Model,
  OWN_RULES,
  saveModel,
} from "@gbt/model";
import { type Examples, FOLDS } from "../examples.js";
import type { Learned, Step } from "../step.js";

const widthOf = ({ base }: Derivation): number => base?.length ?? 1;
/** A formula has no numbers, and so none that came from labels. */
const isLearned = ({ values }: Derivation): boolean => values !== undefined;
const shapeOf = (own: Derivation): string => `${own.kind} ${own.columns} ${widthOf(own)}`;

/** Unless `mixes`, those of several columns are left out. */
export async function learnCustom(
  step: Step,
  { data, folds, signal }: Examples,
  columns: readonly number[],
  mixes: boolean,
): Promise<Learned[]> {
  const derivationsFrom = async (rows: MatrixData): Promise<Derivation[]> => {
    const given = await step.learn(rows, [...columns]);
    signal?.throwIfAborted();
    return checked(step, given, data, columns).filter((own) => mixes || own.columns.length === 1);
  };
  const derived = await derivationsFrom(data);
  const learned = derived.map((derivation) => ({
    derivation,
    values: new Float32Array(data.rows * widthOf(derivation)).fill(NaN),
  }));
  const all = Uint32Array.from(folds.keys());
  for (let fold = 0; fold < FOLDS && derived.length > 0; fold++) {
    const held = all.filter((row) => folds[row] === fold);
    if (held.length === 0) continue;
    if (!derived.some(isLearned)) {
      writeFeatures(data, held, derived, learned);
      continue;
    }
    const others = all.filter((row) => folds[row] !== fold);
    if (others.length === 0)
      refuse(
        step,
        "has no rows to learn from, since all are of one fold. Give more rows or groups.",
      );
    const again = await derivationsFrom(selectedRows(data, others));
    writeFeatures(data, held, counterparts(step, derived, again, data), learned);
  }
  return learned;
}

function refuse({ name }: Step, problem: string, cause?: unknown): never {
  const template = `The step ${show(name)} of ${showOption("derive")} ${problem}`;
  throw new GbtError("INVALID_PARAMETER", template, { cause });
}

/** Copies of them, as a model file gives them back. */
function checked(
  step: Step,
  given: unknown,
  { schema }: MatrixData,
  columns: readonly number[],
): readonly Derivation[] {
  if (!Array.isArray(given))
    refuse(step, `must give a list of derivations, but it gave ${show(given)}.`);
  if (given.length === 0) return [];
  const stored = storedDerivations(step, given, schema.features);
  const stray = stored.flatMap((own) => own.columns).find((column) => !columns.includes(column));
  if (stray !== undefined)
    refuse(
      step,
      `reads ${showColumn(schema.features[stray].name)}, which ${showOption("except")} lists. Keep to the columns that the step is handed.`,
    );
  return stored;
}

function storedDerivations(
  step: Step,
  derived: readonly unknown[],
  features: MatrixData["schema"]["features"],
): readonly Derivation[] {
  const empty = new Model({
    schema: { features, named: true },
    objective: { name: step.name, parameters: {} },
    link: "identity",
    defaultOutput: "value",
    baseMargin: [0],
    rules: OWN_RULES,
    parameters: {},
    history: [],
    trees: [],
  });
  const file = { ...JSON.parse(saveModel(empty)), derived };
  try {
    return loadModel(JSON.stringify(file)).derived ?? [];
  } catch (error) {
    if (!(error instanceof GbtError)) throw error;
    const problem = error.template.replace(/^Not a valid model: |\. Restore the file.*$/g, "");
    return refuse(step, `gave what a model file cannot hold: ${problem}.`, error);
  }
}

/** For each of `derived`, the one like it that was learned without a fold. A formula stands for itself. */
function counterparts(
  step: Step,
  derived: readonly Derivation[],
  again: readonly Derivation[],
  { schema }: MatrixData,
): Derivation[] {
  const unused = [...again];
  return derived.map((own) => {
    if (!isLearned(own)) return own;
    const at = unused.findIndex((other) => shapeOf(other) === shapeOf(own));
    if (at < 0)
      refuse(
        step,
        `gave the ${describeDerivation(own, schema)} for all rows, but nothing like it without one of their folds. Choose its columns and its number of features by the schema alone.`,
      );
    return unused.splice(at, 1)[0];
  });
}

/** Applies each derivation to the listed rows, and writes the results to those rows of its `learned`. */
function writeFeatures(
  data: MatrixData,
  listed: Uint32Array,
  derived: readonly Derivation[],
  learned: readonly Learned[],
): void {
  const expanded = withDerived(selectedRows(data, listed), derived);
  const found = expanded.values as Float32Array;
  const stride = expanded.schema.features.length;
  let first = data.schema.features.length;
  for (const { derivation, values } of learned) {
    const width = widthOf(derivation);
    for (let at = 0; at < listed.length; at++)
      for (let k = 0; k < width; k++)
        values[listed[at] * width + k] = found[at * stride + first + k];
    first += width;
  }
}
