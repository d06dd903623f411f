// Training with derived features: they are learned first, and the model is then made to take the original rows.
import { type BoostOptions, boost } from "@gbt/booster";
import { boosterParameters, Constraints } from "@gbt/booster/internal";
import { GbtError } from "@gbt/core";
import { resolveParameters, showList, showOption } from "@gbt/core/internal";
import type { DMatrix } from "@gbt/dmatrix";
import { deriveFeatures } from "@gbt/features";
import { classesUnder, stepNames } from "@gbt/features/internal";
import type { Model as AnyModel } from "@gbt/model";
import { describeDerivation, Model, withCategorySets } from "@gbt/model/internal";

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

/** A model to train on from must see the columns themselves, or its statistics would tell the new trees these rows' labels. */
export function withoutDerived(model: AnyModel): AnyModel {
  const plain = withCategorySets(model);
  if (!plain.derived) return plain;
  throw new GbtError(
    "UNSUPPORTED",
    `${showOption("initModel")} has derived features (${showList(plain.derived.map((own) => describeDerivation(own, plain.schema)))}), so it cannot be trained on from. Train a new model.`,
  );
}

/** `boost`, with the features that `derive` names and a score for each column of free text. */
export async function boostDerived(
  data: DMatrix,
  derive: unknown,
  options: BoostOptions & { readonly valid?: Readonly<Record<string, DMatrix>> },
): Promise<AnyModel> {
  const {
    objective,
    valid,
    signal,
    monotoneConstraints,
    interactionConstraints,
    featureWeights: weights,
  } = options;
  const settings = resolveParameters(boosterParameters, {
    monotoneConstraints,
    interactionConstraints,
    featureWeights: weights,
    seed: options.seed,
  });
  const constraints = new Constraints(settings, data.schema);
  const { monotone, interactions, featureWeights } = constraints;
  const steps = stepNames(derive);
  const ordered = monotone?.flatMap((sign, column) => (sign ? column : []));
  if (ordered?.some((column) => data.schema.features[column].content))
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("monotoneConstraints")} orders a column of free text or lists, which has no order. Leave it out.`,
    );
  const features = await deriveFeatures(data, {
    derive: steps,
    classes: classesUnder(objective),
    except: ordered,
    mixes: !interactions,
    seed: settings.seed,
    signal,
  });
  const { sources } = features;
  const featuresOf = (columns: ReadonlySet<number>): string[] =>
    features.matrix.schema.features
      .filter((_, index) => columns.has(sources[index][0]))
      .map(({ name }) => name);
  const trained = await boost(features.matrix, {
    ...options,
    monotoneConstraints: monotone && sources.map(([column]) => monotone[column]),
    // A column in no list may still meet what is derived from it.
    interactionConstraints:
      interactions &&
      [...interactions, ...data.schema.features.map((_, column) => new Set([column]))].map(
        featuresOf,
      ),
    featureWeights:
      featureWeights &&
      sources.map((columns) => Math.min(...columns.map((column) => featureWeights[column]))),
    valid:
      valid &&
      Object.fromEntries(Object.entries(valid).map(([name, rows]) => [name, features.apply(rows)])),
  });
  const model = features.attach(trained);
  const recorded = Object.entries({
    ...constraints.recorded,
    derive: steps.join(",") || undefined,
  });
  const parameters = {
    ...model.parameters,
    ...Object.fromEntries(recorded.filter(([, value]) => value !== undefined)),
  };
  return new Model({ ...model, parameters: parameters as AnyModel["parameters"] });
}
