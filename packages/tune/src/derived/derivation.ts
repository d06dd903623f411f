// Whether a run derives features, and what follows from that.
import { type BoostOptions, boost } from "@gbt/booster";
import { keptModel, roundsOf } from "@gbt/booster/internal";
import { GbtError, showList, showOption } from "@gbt/core";
import { type DMatrix, dataOf } from "@gbt/dmatrix";
import type { StepName } from "@gbt/features";
import { stepNames } from "@gbt/features/internal";
import { describeDerivation, type Model } from "@gbt/model";
import { withCategorySets } from "@gbt/model/internal";
import { type CategoryRules, dividesFreely, type RunOptions, withParameters } from "./settings.js";

interface DerivationOptions extends CategoryRules, Pick<BoostOptions, "initModel" | "refresh"> {
  readonly derive?: unknown;
  readonly maxMemory?: unknown;
}

/** The features that a run is to derive: those of `derive`, or else of its starting model. */
export class DerivationPlan {
  readonly #options: DerivationOptions;
  readonly #steps: readonly StepName[];

  constructor(options: DerivationOptions) {
    const { derive, initModel, refresh } = options;
    this.#options = options;
    this.#steps = stepNames(derive ?? initModel?.parameters.derive);
    const isChanged =
      refresh &&
      this.#steps.length > 0 &&
      String(this.#steps) !== String(stepNames(initModel?.parameters.derive));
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
    if (this.#steps.length > 0) return model;
    const plain = withCategorySets(model);
    return plain.derived ? model : plain;
  }

  /**
   * `boost` for these rows, with derived features if there are any. `start` is the model that the
   * rows were read for. Refuses at once what derived features cannot go with.
   */
  boosterFor(
    data: DMatrix,
    start: Model | undefined,
    processes: number,
  ): (options: RunOptions) => Promise<Model> {
    const { initModel, refresh } = this.#options;
    const steps = this.#steps;
    const isAsked = steps.length > 0 || data.schema.features.some(({ content }) => content);
    const derives = start?.derived || start?.linear || (isAsked && !refresh);
    if (derives) this.#checkRowsAtHand(data, start, processes > 1);
    return async (options) => {
      const trained = derives
        ? await (await import("./boost-expanded.js")).boostExpanded(data, steps, options)
        : await boost(data, options);
      return initModel && !refresh && trained.bestRound === roundsOf(initModel)
        ? keptModel(initModel, trained)
        : withParameters(trained, { derive: steps.join(",") || undefined });
    };
  }

  #checkRowsAtHand(data: DMatrix, start: Model | undefined, isShared: boolean): void {
    const { derive, maxMemory } = this.#options;
    if (start && (dataOf(data).stored || isShared || maxMemory !== undefined))
      checkStreamable(start, derive);
    if (maxMemory || isShared)
      throw new GbtError(
        "UNSUPPORTED",
        `Derived features, of ${showOption("derive")}, ${showOption("text")} or ${showOption("lists")}, cannot go with ${showOption(maxMemory ? "maxMemory" : "collective")}. Leave one out.`,
      );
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
