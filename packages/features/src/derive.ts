import {
  canonicalOptions,
  checkSignal,
  type Declarations,
  LIMITS,
  resolveParameters,
} from "@gbt/core";
import { conform, type DMatrix, dataOf, matrixOf, withDerived } from "@gbt/dmatrix";
import { type Model as AnyModel, type Derivation, featuresOf, OWN_RULES } from "@gbt/model";
import { examplesOf } from "./examples.js";
import { attachDerivations, expandedSchema, trainingRows } from "./expansion.js";
import type { Learned, Step } from "./step.js";
import { learnCustom } from "./steps/custom.js";
import { contents } from "./steps/linear.js";
import { BUILT_IN, STEP_NAMES, type StepName, stepsIn } from "./steps/names.js";

const parameters = {
  derive: {
    type: "structure",
    shape: `some of ${STEP_NAMES.join(", ")}`,
    help: "Features to derive from the columns, and to keep in the model.",
  },
  classes: {
    type: "integer",
    min: 0,
    max: LIMITS.classes,
    help: "How many classes the labels stand for; 0 if they are numbers.",
  },
  mixes: {
    type: "boolean",
    default: true,
    help: "Whether one feature may come from several columns.",
  },
  seed: { type: "integer", default: 0, help: "Seed for the division of the rows into folds." },
} as const satisfies Declarations;

/** Which features to derive, and how the labels are to be read. */
export interface DeriveOptions {
  /** What to derive: built-in steps by name, and any of your own, which run after those. A column of free text or lists is always scored. */
  readonly derive?: string | readonly (StepName | Step)[];
  /** How many classes the labels stand for; 0 if they are numbers. Default: as the schema has it. */
  readonly classes?: number;
  /** Columns, by their places, from which nothing is to be derived. */
  readonly except?: readonly number[];
  /** Whether one feature may come from several columns. Default true. */
  readonly mixes?: boolean;
  readonly seed?: number;
  readonly signal?: AbortSignal;
}

/** The derivations for a model to store, and the training rows with their features. */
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

/** What has been learned from a fold's rows, by its labels' array. Each member of a blend asks for it again. */
const cache = new WeakMap<object, Map<string, Learned[]>>();

async function derive(matrix: DMatrix, given: DeriveOptions = {}): Promise<DerivedFeatures> {
  const options: DeriveOptions = canonicalOptions(given, {
    ...parameters,
    except: {},
    signal: {},
  });
  const { except = [], signal } = options;
  checkSignal(signal);
  const { names, custom } = stepsIn(options.derive);
  const original = dataOf(matrix);
  const settings = resolveParameters(parameters, { ...options });
  const { classes = original.schema.classes?.length ?? 0, mixes, seed } = settings;
  const examples = { ...examplesOf(original, classes, seed), signal };
  const { schema } = original;
  const columns = [...schema.features.keys()].filter((column) => !except.includes(column));
  const labels = original.labels as Float32Array;
  const known = cache.get(labels) ?? new Map<string, Learned[]>();
  if (original.partial) cache.set(labels, known);

  const learned: Learned[] = [];
  const steps = [contents, ...names.flatMap((name) => BUILT_IN[name])];
  for (const step of steps.filter((own) => mixes || !own.mixes)) {
    const key = JSON.stringify([
      Object.values(BUILT_IN).flat().indexOf(step),
      except,
      classes,
      seed,
    ]);
    known.set(key, known.get(key) ?? (await step.learn(examples, columns)));
    learned.push(...(known.get(key) as Learned[]));
    signal?.throwIfAborted();
  }
  for (const step of custom) learned.push(...(await learnCustom(step, examples, columns, mixes)));
  const derived = learned.map(({ derivation }) => derivation);
  const expanded = expandedSchema(schema, derived);
  return {
    derived,
    sources: featuresOf({ schema, derived }).map((feature) => feature.columns),
    matrix: matrixOf(trainingRows(examples.data, learned, expanded)),
    apply(rows) {
      const own = conform(rows, schema, {
        labelled: true,
        absent: OWN_RULES.absent,
        onWarning() {},
      });
      return matrixOf({ ...withDerived(own, derived), schema: expanded });
    },
    attach: (model) => attachDerivations(model, schema, derived),
  };
}

/** Learns derived features from labelled rows. */
export const deriveFeatures: typeof derive & { readonly parameters: typeof parameters } =
  /* @__PURE__ */ Object.assign(derive, { parameters });
