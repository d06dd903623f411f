// Whether a run derives features, and what follows from that.
import { GbtError, showList, showOption } from "@gbt/core";
import { type DMatrix, dataOf } from "@gbt/dmatrix";
import { describeDerivation, Model } from "@gbt/model";
import { withCategorySets } from "@gbt/model/internal";
import { type StepName, stepNames } from "./steps/names.js";

type CategoryRules = { readonly [Name in "catSmooth" | "catL2" | "minDataPerGroup"]?: number };

interface DerivationOptions extends CategoryRules {
  readonly initModel?: Model;
  readonly refresh?: boolean;
  readonly derive?: unknown;
  readonly maxMemory?: unknown;
}

/** The features that a run is to derive: those of `derive`, or else of its starting model. */
export class DerivationPlan {
  readonly steps: readonly StepName[];
  readonly #options: DerivationOptions;

  constructor(options: DerivationOptions) {
    const { derive, initModel, refresh } = options;
    this.#options = options;
    this.steps = stepNames(derive ?? initModel?.parameters.derive);
    const isChanged =
      refresh &&
      this.steps.length > 0 &&
      String(this.steps) !== String(stepNames(initModel?.parameters.derive));
    if (isChanged)
      throw new GbtError(
        "INVALID_PARAMETER",
        `${showOption("refresh")} keeps the features that the splits read. Leave ${showOption("derive")} out.`,
      );
  }

  /** Whether statistics order the categories, so that a free division of them would only fit noise. */
  get ordersCategories(): boolean {
    return stepNames(this.#options.derive).includes("categories") && !dividesFreely(this.#options);
  }

  /** Where nothing more is to be derived, sets of categories may stand in for all that a model derives. `boost` can then walk its trees. */
  simplified(model: Model): Model {
    if (this.steps.length > 0) return model;
    const plain = withCategorySets(model);
    return plain.derived ? model : plain;
  }

  /** Whether these rows need derived features. Refuses what those cannot go with. `start` is the model that the rows were read for. */
  isNeeded(data: DMatrix, start: Model | undefined, processes: number): boolean {
    const { derive, refresh, maxMemory } = this.#options;
    const isAsked = this.steps.length > 0 || data.schema.features.some(({ content }) => content);
    if (!start?.derived && !start?.linear && (refresh || !isAsked)) return false;
    const isShared = processes > 1;
    if (start && (dataOf(data).stored || isShared || maxMemory !== undefined))
      checkStreamable(start, derive);
    if (!maxMemory && !isShared) return true;
    throw new GbtError(
      "UNSUPPORTED",
      `Derived features, of ${showOption("derive")}, ${showOption("text")} or ${showOption("lists")}, cannot go with ${showOption(maxMemory ? "maxMemory" : "collective")}. Leave one out.`,
    );
  }

  /** The model with these steps among its parameters, as the default for more rounds. */
  recordedIn(model: Model): Model {
    return withParameters(model, { derive: this.steps.join(",") || undefined });
  }
}

/** For rows that are not all at hand: refuses a model that would have features derived unasked. */
function checkStreamable(start: Model, derive: unknown): void {
  const { derived, schema, parameters } = withCategorySets(start);
  if (!derived && (derive !== undefined || !parameters.derive)) return;
  const needs = "all rows in memory, in one process";
  throw new GbtError(
    "UNSUPPORTED",
    derived
      ? `${showOption("initModel")} has derived features (${showList(derived.map((own) => describeDerivation(own, schema)))}), which need ${needs}. Read the table whole.`
      : `${showOption("initModel")} was trained with ${showOption("derive")}, which needs ${needs}. Read the table whole, or give ${showOption("derive")} as "" to go on without.`,
  );
}

/** Whether the options have rules for a free division of categories, and so ask for one. */
export function dividesFreely({ catSmooth, catL2, minDataPerGroup }: CategoryRules): boolean {
  return Boolean(catSmooth || catL2 || minDataPerGroup);
}

/** One that is undefined is taken out. */
export function withParameters(model: Model, changed: Readonly<Record<string, unknown>>): Model {
  const entries = Object.entries({ ...model.parameters, ...changed });
  const parameters = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  return new Model({ ...model, parameters: parameters as Model["parameters"] });
}
