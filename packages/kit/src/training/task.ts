// Which objective a run has: the one that is named, its starting model's, or the default for its labels.
import {
  checkSideColumns,
  encodeLabels,
  type LabelTraits,
  type SideOptions,
  withSideColumns,
} from "@gbt/booster/internal";
import {
  GbtError,
  type Objective,
  remark,
  show,
  showList,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { type DMatrix, dataOf } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { make, optionsOf } from "../names/factory.js";
import type { LossOptions } from "../names/metrics.js";
import { OBJECTIVE_NAMES, OBJECTIVES, type ObjectiveName } from "../names/objectives.js";

export interface Task {
  readonly objective: Objective;
  /** The data, with its labels as the objective needs them. */
  readonly data: DMatrix;
}

interface TaskOptions extends LossOptions, SideOptions {
  readonly lambdarankUnbiased?: unknown;
  readonly objective?: ObjectiveName | Objective;
  readonly numClass?: number;
  readonly initModel?: Model;
  readonly categorical?: string | readonly string[];
}

/** The options, with the objective and the side columns that the others imply. */
export function withImpliedOptions<Options extends TaskOptions>(options: Options): Options {
  const { objective, initModel, position, lambdarankUnbiased } = options;
  const ranks = !objective && !initModel && (position !== undefined || lambdarankUnbiased);
  return withSideColumns(
    ranks ? { ...options, objective: "rank:ndcg" } : withInheritedObjective(options),
  );
}

/** The options, with the objective and its settings taken from the model that is trained on from. */
function withInheritedObjective<Options extends TaskOptions>(options: Options): Options {
  const { initModel, objective = initModel?.objective.name } = options;
  if (!initModel || objective !== initModel.objective.name) return options;
  if (OBJECTIVE_NAMES.includes(objective as ObjectiveName)) {
    const { lambdarankNumPairPerSample, position, ...settings } = initModel.objective.parameters;
    // The count of pairs means something else under the other method.
    const samePairs =
      (options.lambdarankPairMethod ?? settings.lambdarankPairMethod) ===
      settings.lambdarankPairMethod;
    return {
      ...settings,
      ...(samePairs && lambdarankNumPairPerSample && { lambdarankNumPairPerSample }),
      // Saying whether rows are in the order shown sets the model's column of positions aside.
      ...(options.lambdarankUnbiased === undefined && position !== undefined && { position }),
      ...options,
      objective,
    };
  }
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption("initModel")} was trained with ${show(objective)}, which is not built in. Give that objective again.`,
  );
}

/** Settles the objective, and encodes numeric labels that name classes. */
export function taskOf(data: DMatrix, options: TaskOptions): Task {
  const { numClass, initModel, objective: chosen = inferredName(data, numClass) } = options;
  checkSideColumns(data, options);
  // A model that is trained on from has settled the classes already.
  const encodedFor = (traits: LabelTraits): DMatrix =>
    initModel ? data : encodeLabels(data, traits, options.categorical);
  if (typeof chosen === "string" && optionsOf(OBJECTIVES[chosen]).includes("numClass")) {
    const labelled = encodedFor({ link: "softmax", outputs: numClass });
    const count = numClass ?? (initModel ?? labelled.schema).classes?.length ?? 2;
    return { objective: make<Objective>(OBJECTIVES[chosen], { numClass: count }), data: labelled };
  }

  const objective =
    typeof chosen === "string" ? make<Objective>(OBJECTIVES[chosen], options) : chosen;
  if (numClass !== undefined) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("numClass")} is for multi:softprob and multi:softmax, not for ${objective.name}. Leave it out.`,
    );
  }
  return { objective, data: encodedFor(objective) };
}

function inferredName({ schema }: DMatrix, numClass: number | undefined): ObjectiveName {
  if (numClass !== undefined || (schema.classes?.length ?? 0) > 2) return "multi:softprob";
  return schema.classes ? "binary:logistic" : "reg:squarederror";
}

/** Says where a model will not be what its user most likely expects. */
export function warnOfGuesses(
  { objective, data }: Task,
  options: TaskOptions,
  warn: WarningHandler,
): void {
  const { classes } = data.schema;
  if (
    objective.link === "argmax" &&
    classes?.some((label, index) => typeof label === "number" && label !== index)
  ) {
    remark(
      warn,
      "SETTINGS",
      `${objective.name} predicts each class's index, and the labels (${showList(classes)}) are not ` +
        `their indices. For the labels, ask for ${showOption("output")} "class".`,
    );
  }
  if (options.objective === undefined && dataOf(data).groups)
    remark(
      warn,
      "SETTINGS",
      `The data has ranking groups, but without an objective it gets ${objective.name}. To rank, give rank:ndcg.`,
    );
}
