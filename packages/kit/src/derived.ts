// Training with derived features: they are learned first, and the model is then made to take the original rows.
import { type BoostOptions, boost } from "@gbt/booster";
import { boosterParameters, Constraints, inheritedSettings } from "@gbt/booster/internal";
import { GbtError, resolveParameters, type Schema, showOption } from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import { type DerivedFeatures, type DeriveOptions, deriveFeatures } from "@gbt/features";
import { classesUnder, stepNames } from "@gbt/features/internal";
import { type Model as AnyModel, Model, type Tree } from "@gbt/model";
import { pick } from "./recipe.js";

export type RunOptions = BoostOptions & { readonly valid?: Readonly<Record<string, DMatrix>> };

/** Rows with more features than columns, and the way from a model of those back to one of the columns. */
export interface Expansion extends Pick<DerivedFeatures, "matrix" | "sources" | "apply"> {
  /** For the round loop, in place of the starting model. */
  readonly initModel?: AnyModel;
  /** Loses nothing, so that `treesIn` can undo it. */
  modelOf(trained: AnyModel): AnyModel;
  treesIn(saved: AnyModel): readonly Tree[];
  /** The same predictions from the shortest file. */
  finish(trained: AnyModel): AnyModel;
}

const CONSTRAINTS = ["monotoneConstraints", "interactionConstraints", "featureWeights"];

/** Whether the options have rules for a free division of categories, and so ask for one. */
export function dividesFreely({
  catSmooth,
  catL2,
  minDataPerGroup,
}: Pick<BoostOptions, "catSmooth" | "catL2" | "minDataPerGroup">): boolean {
  return Boolean(catSmooth || catL2 || minDataPerGroup);
}

/** Refuses what derived features cannot go with. */
export function checkDerivable(others: Readonly<Record<string, unknown>>): void {
  const [name] = Object.entries(others).find(([, given]) => given) ?? [];
  if (name !== undefined)
    throw new GbtError(
      "UNSUPPORTED",
      `Derived features, of ${showOption("derive")}, ${showOption("text")} or ${showOption("lists")}, cannot go with ${showOption(name)}. Leave one out.`,
    );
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
  model: AnyModel,
  { features }: Schema,
  derived: AnyModel["derived"] = [],
): AnyModel {
  return new Model({
    ...model,
    schema: { ...model.schema, features },
    derived: derived.length > 0 ? derived : undefined,
  });
}

/** `boost` on the features that `expand` gives. Constraints on a column hold for what is derived from it. */
export async function boostDerived(
  schema: Schema,
  derive: unknown,
  options: RunOptions,
  expand: (options: DeriveOptions) => Promise<Expansion>,
): Promise<AnyModel> {
  const { objective, valid, signal, initModel, checkpoint } = options;
  const named = { ...(initModel && inheritedSettings(initModel, { ...options })), ...options };
  const settings = resolveParameters(boosterParameters, pick(named, [...CONSTRAINTS, "seed"]));
  const constraints = new Constraints(settings, schema);
  const { monotone, interactions, featureWeights } = constraints;
  const steps = stepNames(derive);
  const ordered = monotone?.flatMap((sign, column) => (sign ? column : []));
  if (ordered?.some((column) => schema.features[column].content))
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("monotoneConstraints")} orders a column of free text or lists, which has no order. Leave it out.`,
    );
  const expansion = await expand({
    derive: steps,
    classes: classesUnder(objective),
    except: ordered,
    mixes: !interactions,
    seed: settings.seed,
    signal,
  });
  const { matrix, sources, treesIn } = expansion;
  const featuresOf = (columns: ReadonlySet<number>): string[] =>
    matrix.schema.features
      .filter((_, index) => columns.has(sources[index][0]))
      .map(({ name }) => name);
  const recorded = { ...constraints.recorded, derive: steps.join(",") || undefined };
  const modelOf = (trained: AnyModel): AnyModel =>
    withParameters(expansion.modelOf(trained), recorded);
  const trained = await boost(matrix, {
    ...options,
    initModel:
      expansion.initModel &&
      withParameters(
        expansion.initModel,
        Object.fromEntries(CONSTRAINTS.map((name) => [name, undefined])),
      ),
    checkpoint: checkpoint && { ...checkpoint, view: { modelOf, treesIn } },
    monotoneConstraints: monotone && sources.map(([column]) => monotone[column]),
    // A column in no list may still meet what is derived from it.
    interactionConstraints:
      interactions &&
      [...interactions, ...schema.features.map((_, column) => new Set([column]))].map(featuresOf),
    featureWeights:
      featureWeights &&
      sources.map((columns) => Math.min(...columns.map((column) => featureWeights[column]))),
    valid:
      valid &&
      Object.fromEntries(
        Object.entries(valid).map(([name, rows]) => [name, expansion.apply(rows)]),
      ),
  });
  return withParameters(expansion.finish(trained), recorded);
}

/** One that is undefined is taken out. */
export function withParameters(
  model: AnyModel,
  changed: Readonly<Record<string, unknown>>,
): AnyModel {
  const entries = Object.entries({ ...model.parameters, ...changed });
  const parameters = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  return new Model({ ...model, parameters: parameters as AnyModel["parameters"] });
}
