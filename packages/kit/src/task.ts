import { oneClass } from "@gbt/booster/internal";
import {
  counted,
  GbtError,
  isSoftmaxLink,
  type Objective,
  show,
  showList,
  showOption,
} from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import { everyLabel, withClassesAsNumbers, withNumericClasses } from "@gbt/dmatrix/internal";
import type { Labels } from "@gbt/metrics/internal";
import type { Model } from "@gbt/model";
import type { LossOptions } from "./metrics.js";
import { OBJECTIVE_NAMES, OBJECTIVES, type ObjectiveName } from "./objectives.js";
import { cook } from "./recipe.js";
import { checkSideColumns, type SideOptions, withSideColumns } from "./side-columns.js";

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
  const encodes = !initModel && data.targets === 1;
  if (typeof chosen === "string" && OBJECTIVES[chosen].reads.includes("numClass")) {
    const labelled = encodes ? withClasses(data, numClass) : data;
    const count = numClass ?? (initModel ?? labelled.schema).classes?.length ?? 2;
    return { objective: cook(OBJECTIVES[chosen], { numClass: count }), data: labelled };
  }

  const objective =
    typeof chosen === "string" ? cook<Objective>(OBJECTIVES[chosen], options) : chosen;
  const { name, link, outputs = 1 } = objective;
  if (numClass !== undefined) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("numClass")} is for multi:softprob and multi:softmax, not for ${name}. Leave it out.`,
    );
  }
  if (!encodes) return { objective, data };
  if (isSoftmaxLink(link)) return { objective, data: withClasses(data, outputs as number) };
  // Digits with leading zeros are classes, but for an objective that predicts numbers.
  const declared = [options.categorical].flat().some((column) => column === data.schema.target);
  if (link !== "logistic" && link !== "step" && !declared)
    return { objective, data: withClassesAsNumbers(data, objective.scope === "group") };
  const binary =
    (link === "logistic" || link === "step") &&
    objective.task !== "regression" &&
    (outputs === 1 || outputs === "perTarget");
  return { objective, data: binary ? withTwoClasses(data) : data };
}

export function labelsIn(data: DMatrix): Labels {
  return { targets: data.targets, every: (test) => everyLabel(data, test) };
}

function inferredName({ schema }: DMatrix, numClass: number | undefined): ObjectiveName {
  if (numClass !== undefined || (schema.classes?.length ?? 0) > 2) return "multi:softprob";
  return schema.classes ? "binary:logistic" : "reg:squarederror";
}

/** Labels from 0 to 1 are probabilities. Any other two values (−1 and +1, 1 and 2) are classes. */
function withTwoClasses(data: DMatrix): DMatrix {
  if (data.schema.classes || everyLabel(data, (label) => label >= 0 && label <= 1)) return data;
  const seen = new Set<number>();
  // With more values, the objective refuses the first that it cannot use, and names its row.
  return everyLabel(data, (label) => seen.add(label).size <= 2) ? withNumericClasses(data) : data;
}

/** With a class count, indices stay as they are even if some never occur. */
function withClasses(data: DMatrix, count: number | undefined): DMatrix {
  if (!data.schema.classes) {
    const isIndex = (label: number): boolean =>
      Number.isInteger(label) && label >= 0 && label < (count ?? 0);
    if (everyLabel(data, isIndex) && count !== undefined) return data;
  }
  const labelled = data.schema.classes ? data : withNumericClasses(data);
  const classes = labelled.schema.classes ?? [];
  if (classes.length === 1) throw oneClass(data.schema, classes[0]);
  if (count === undefined || classes.length === count) return labelled;
  throw new GbtError(
    "INVALID_LABEL",
    `The labels hold ${counted(classes.length, "class", "classes")} (${showList(classes)}), but ` +
      `${count} were declared. Correct the count, or leave ${showOption("numClass")} out to have it inferred.`,
  );
}
