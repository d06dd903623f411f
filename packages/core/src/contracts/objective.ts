import { isClassLink, type Link } from "../arithmetic/links.js";
import { GbtError } from "../messages/errors.js";
import type { LabelledRows, LabelRule } from "./labelled-rows.js";
import type { Metric } from "./metric.js";
import type { SideColumns, SideValues } from "./side.js";

export const TASKS = ["regression", "classification", "ranking", "survival"] as const;

/** What is predicted: a number, classes, an order or a time. */
export type Task = (typeof TASKS)[number];

/** Settings recorded in a model file. */
export type Settings = Readonly<Record<string, string | number | boolean | readonly number[]>>;

/** A run of consecutive rows. */
export interface RowBlock extends LabelledRows {
  /** `outputs` values a row, row-major. */
  readonly margins: Float32Array;
  /** Margins a row. */
  readonly outputs: number;
  /** The index of the block's first row among all training rows. */
  readonly offset: number;
  /** The training rows, in all processes. */
  readonly totalRows: number;
  /** The side columns of these rows. Empty if the data has none. */
  readonly side: SideColumns;
  /** A key for `random` that depends on the seed and the round. */
  readonly key: number;
  /** Under scope "group": where each group starts in the block, then where the last ends. */
  readonly groups?: Uint32Array;
  /** Under scope "group": the mean weight of all the training groups. */
  readonly meanGroupWeight?: number;
  /** For each output, the weighted mean over all training rows of what `averaged` wrote. */
  readonly means?: readonly number[];
  /** What `tally` counted, summed over all training rows. */
  readonly counts?: readonly number[];
}

/** First and second derivatives of the loss, laid out like the margins. */
export interface Derivatives {
  /** The gradient: the loss's slope at each margin. */
  readonly grad: Float32Array;
  /** The hessian: its curvature there. */
  readonly hess: Float32Array;
}

/** One row's loss, from its margin and label; with a number of `outputs` above 1, from all its margins. */
export type Loss =
  | ((margin: number, label: number, side: SideValues) => number)
  | ((margins: Float64Array, label: number, side: SideValues) => number);

/** What an objective can learn from before training. */
export interface Pilot {
  /** The lowest training label, in all processes. */
  readonly leastLabel: number;
  /** Grows trees on the training rows under another objective and the booster's settings, and keeps none of them. */
  boost(objective: Objective, settings: Settings): Promise<void>;
}

/** A loss to minimise. The built-in ones are plain objects of this same shape. */
export interface Objective {
  /** Recorded in the model, and used in messages. */
  readonly name: string;
  /** Turns margins into predictions. It is saved, so prediction needs none of the objective's code. */
  readonly link: Link;
  /** Default: ranking under the scope "group", survival with `intervals`, and otherwise what the link shows. */
  readonly task?: Task;
  /** The metric that suits it, or a built-in one's name. Default: the mean of its `loss`, or else its link's. */
  readonly metric?: string | Metric;
  /** What `gradients` differentiates, if it is a function of one row. */
  readonly loss?: Loss;
  /** Margins per row, and so trees per round. Default 1. "perTarget" gives each label of a row its own. */
  readonly outputs?: number | "perTarget";
  /** Recorded in the model beside the name. */
  readonly parameters?: Settings;
  /** The labels that it takes; others are refused by row. Default: any, or class indices under a softmax link. */
  readonly labels?: LabelRule;
  /** The side columns that it reads. */
  readonly side?: readonly string[];
  /** Whether a row may have two labels, the bounds of an interval. The upper may be infinite. */
  readonly intervals?: boolean;
  /** What a row's derivatives depend on: itself (default), its ranking group, or all rows. */
  readonly scope?: "row" | "group" | "all";
  /** Whether `gradients` applies the weights itself. Otherwise the booster does, afterwards. */
  readonly appliesWeights?: boolean;
  /**
   * The predictions to start from: the mean label, one Newton step from zero, or one for each output
   * from all the training rows (or undefined, for the default). Default: the mean under the links "logistic" and "exp".
   */
  readonly baseScore?: "mean" | "newton" | ((rows: LabelledRows) => readonly number[] | undefined);
  /**
   * Whether adding one number to a label and its predictions changes nothing. Labels that lie too
   * close together for float32, such as timestamps, can then be measured from an origin.
   */
  readonly shiftInvariant?: boolean;
  /** The default for the parameter of this name. */
  readonly maxDeltaStep?: number;
  /** Set if `hess` is this multiple of the true second derivative, to take shorter steps. */
  readonly hessianFactor?: number;
  /** A step before `gradients`: writes a term per margin, whose means `gradients` is then given. */
  averaged?(block: RowBlock, out: Float64Array): void;
  /** Another such step. It adds whole numbers, whose sums do not depend on order, to `length` counts for each output. */
  readonly tally?: {
    /** Counts for each output. */
    readonly length: number;
    /** Adds one block's part. */
    add(block: RowBlock, counts: Float64Array): void;
    /** Turns the sums over all rows into what `gradients` is given. */
    finish?(counts: readonly number[]): readonly number[];
  };
  /** Learns something from the training rows, once, and gives the objective that is then trained with. */
  prepare?(pilot: Pilot): Promise<Objective>;
  /** Fills every entry of `out`. */
  gradients(block: RowBlock, out: Derivatives): void;
}

/** Catches a `gradients` written as for XGBoost. The arrays must have been filled with NaN before. */
export function checkFilled(returned: unknown, { grad }: Derivatives): void {
  if (returned === undefined || !grad.every(Number.isNaN)) return;
  throw new GbtError(
    "INVALID_GRADIENT",
    "gradients must fill the grad and hess arrays of its second argument, not return them. " +
      "To return a pair for one row, give defineObjective derivatives instead.",
  );
}

/** What an objective predicts: as it declares, or else as its other traits show. */
export function taskOf({
  task,
  scope,
  intervals,
  link,
}: Pick<Objective, "task" | "scope" | "intervals" | "link">): Task {
  if (task) return task;
  if (scope === "group") return "ranking";
  if (intervals) return "survival";
  return isClassLink(link) || link === "step" ? "classification" : "regression";
}
