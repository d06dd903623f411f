// `boost` on the columns and their derived features. A constraint on a column holds for what is derived from it.

import { type BoostOptions, boost } from "@gbt/booster";
import { Constraints, inheritedSettings } from "@gbt/booster/internal";
import { GbtError, resolveParameters, showOption } from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import type { DeriveOptions, StepName } from "@gbt/features";
import { withParameters } from "@gbt/features/internal";
import type { Model } from "@gbt/model";
import { classesUnder } from "../rows/classes.js";
import { type Expansion, freshExpansion } from "./expansion.js";
import { continuedExpansion, refreshedExpansion } from "./from-model.js";

type RunOptions = BoostOptions & { readonly valid?: Readonly<Record<string, DMatrix>> };

const CONSTRAINTS = ["monotoneConstraints", "interactionConstraints", "featureWeights"];

export async function boostExpanded(
  data: DMatrix,
  steps: readonly StepName[],
  options: RunOptions,
): Promise<Model> {
  const { schema } = data;
  const { objective, valid, signal, initModel, checkpoint } = options;
  const named = { ...(initModel && inheritedSettings(initModel, { ...options })), ...options };
  const settings = resolveParameters(
    boost.parameters,
    Object.fromEntries(
      Object.entries(named).filter(([name]) => name === "seed" || CONSTRAINTS.includes(name)),
    ),
  );
  const constraints = new Constraints(settings, schema);
  const { monotone, interactions, featureWeights } = constraints;
  const ordered = monotone?.flatMap((sign, column) => (sign ? column : []));
  if (ordered?.some((column) => schema.features[column].content))
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("monotoneConstraints")} orders a column of free text or lists, which has no order. Leave it out.`,
    );
  const expansion = await expansionOf(data, options, {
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
  const modelOf = (trained: Model): Model => withParameters(expansion.modelOf(trained), recorded);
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

function expansionOf(
  data: DMatrix,
  { initModel, refresh, valid = {}, threads, signal }: RunOptions,
  options: DeriveOptions,
): Promise<Expansion> {
  if (!initModel) return freshExpansion(data, options);
  const sets = Object.values(valid);
  return refresh
    ? refreshedExpansion(data, sets, initModel, { threads, signal })
    : continuedExpansion(data, sets, initModel, options, { threads, signal });
}
