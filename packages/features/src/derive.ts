import {
  canonicalOptions,
  checkSignal,
  didYouMean,
  GbtError,
  LIMITS,
  resolveParameters,
  show,
  showList,
  showOption,
} from "@gbt/core";
import {
  conform,
  type DMatrix,
  dataOf,
  type MatrixData,
  matrixOf,
  selectedRows,
} from "@gbt/dmatrix";
import { denseValues, withDerived } from "@gbt/dmatrix/internal";
import { type Model as AnyModel, type Derivation, OWN_RULES } from "@gbt/model";
import { sourcesOf } from "@gbt/model/internal";
import { type Examples, examplesOf } from "./examples.js";
import { attached, expandedSchema, trainingRows } from "./expansion.js";
import { scoreOf } from "./linear/scores.js";
import type { Formula, Learned, Step } from "./step.js";
import { categories, pairs } from "./steps/categories.js";
import { arithmetic, dateDifferences, dateParts } from "./steps/formulas.js";
import { contents, linear } from "./steps/linear.js";
import { cellsOf, learnTable } from "./steps/tables.js";

const STEPS = {
  categories: [categories],
  pairs: [pairs],
  dates: [dateParts, dateDifferences],
  arithmetic: [arithmetic],
  linear: [linear],
};

export type StepName = keyof typeof STEPS;
export const STEP_NAMES = Object.keys(STEPS) as StepName[];

const SETTINGS = {
  classes: { type: "integer", min: 0, max: LIMITS.classes, help: "" },
  seed: { type: "integer", default: 0, help: "" },
} as const;

export interface DeriveOptions {
  /** What to derive. A column of free text or lists is always scored. */
  readonly derive?: string | readonly StepName[];
  /** How many classes the labels stand for; 0 if they are numbers. Default: as the schema has it. */
  readonly classes?: number;
  /** Columns, by their places, from which nothing is to be derived. */
  readonly except?: readonly number[];
  /** Whether one feature may come from several columns. Default true. */
  readonly mixes?: boolean;
  readonly seed?: number;
  readonly signal?: AbortSignal;
}

export interface DerivedFeatures {
  readonly derived: readonly Derivation[];
  /** The rows of positive weight, to train on. No feature has been learned from its own row's label. */
  readonly matrix: DMatrix;
  /** For each of its features, the columns that it comes from. */
  readonly sources: readonly (readonly number[])[];
  /** Other labelled rows with the same features, to validate on. */
  apply(rows: DMatrix): DMatrix;
  /** Makes a model of `matrix` into one that takes the original rows. */
  attach(model: AnyModel): AnyModel;
}

/** From a list, or from names between commas. In the order in which they run. */
export function stepNames(given: unknown = []): StepName[] {
  const names =
    typeof given === "string"
      ? given
          .split(",")
          .map((name) => name.trim())
          .filter(Boolean)
      : given;
  const odd = Array.isArray(names) ? names.find((name) => !STEP_NAMES.includes(name)) : names;
  if (Array.isArray(names) && odd === undefined)
    return STEP_NAMES.filter((name) => names.includes(name));
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption("derive")} must list some of ${showList(STEP_NAMES)}, but it has ${show(odd)}.` +
      (odd === "text"
        ? ` For free text, give ${showOption("text")}.`
        : didYouMean(String(odd), STEP_NAMES)),
  );
}

function examplesFor(given: MatrixData, options: DeriveOptions): Examples {
  const { classes = given.schema.classes?.length ?? 0, seed } = resolveParameters(SETTINGS, {
    ...options,
  });
  const { weights, stored, rows } = given;
  if (stored)
    throw new GbtError(
      "UNSUPPORTED",
      `Derived features need all rows in memory, but these are streamed. Leave ${showOption("derive")} and ${showOption("text")} out.`,
    );
  const used =
    weights?.includes(0) &&
    Uint32Array.from({ length: rows }, (_, row) => row).filter((row) => weights[row] > 0);
  const data = used ? selectedRows(given, used) : given;
  return {
    ...examplesOf({ ...data, values: denseValues(data) }, classes, seed),
    signal: options.signal,
  };
}

/** What has been learned from a fold's rows, by its labels' array. Each member of a blend asks for it again. */
const remembered = new WeakMap<object, Map<string, Learned[]>>();

/** Learns derived features from labelled rows. */
export async function deriveFeatures(
  matrix: DMatrix,
  given: DeriveOptions = {},
): Promise<DerivedFeatures> {
  const options: DeriveOptions = canonicalOptions(given, {
    ...SETTINGS,
    derive: {},
    except: {},
    mixes: {},
    signal: {},
  });
  const { except = [], mixes = true, classes, seed, signal } = options;
  checkSignal(signal);
  const steps: Step[] = [contents, ...stepNames(options.derive).flatMap((name) => STEPS[name])];
  const original = dataOf(matrix);
  const examples = examplesFor(original, options);
  const { schema } = original;
  const columns = [...schema.features.keys()].filter((column) => !except.includes(column));
  const labels = original.labels as Float32Array;
  const known = remembered.get(labels) ?? new Map<string, Learned[]>();
  if (original.partial) remembered.set(labels, known);

  const learned: Learned[] = [];
  for (const step of steps.filter((own) => mixes || !own.mixes)) {
    const key = JSON.stringify([Object.values(STEPS).flat().indexOf(step), except, classes, seed]);
    known.set(key, known.get(key) ?? (await step.learn(examples, columns)));
    learned.push(...(known.get(key) as Learned[]));
    signal?.throwIfAborted();
  }
  const derived = learned.map(({ derivation }) => derivation);
  const expanded = expandedSchema(schema, derived);
  return {
    derived,
    sources: sourcesOf({ schema, derived }),
    matrix: matrixOf(trainingRows(examples.data, learned, expanded)),
    apply(rows) {
      const own = conform(rows, schema, {
        labelled: true,
        absent: OWN_RULES.absent,
        onWarning() {},
      });
      return matrixOf({ ...withDerived(own, derived), schema: expanded });
    },
    attach: (model) => attached(model, schema, derived),
  };
}

/** The same derivations, with their tables and weights learned from these rows. */
export async function relearned(
  formulas: readonly Formula[],
  data: MatrixData,
  options: Pick<DeriveOptions, "classes"> & { readonly trainedShare: number },
): Promise<Derivation[]> {
  const examples = examplesFor(data, options);
  const derived: Derivation[] = [];
  for (const { kind, columns } of formulas) {
    if (kind === "table")
      derived.push(
        learnTable(examples, cellsOf(examples, columns), options.trainedShare).derivation,
      );
    else derived.push(kind === "linear" ? await scoreOf(examples, columns) : { kind, columns });
  }
  return derived;
}
