// What a report is drawn from.

import type { Metric, Notation, Objective, Task, Warning } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import type { EncodedRows, ResultArray } from "@gbt/predict";
import type { Drift } from "../drift/drift.js";
import type { Curve } from "../plots/curves.js";

export interface ReportFacts extends Pick<Objective, "intervals"> {
  readonly task: Task;
  readonly title?: string;
  readonly curves: readonly Curve[];
  /** The rows to explain, as they are plotted and as they are scored, and what to call them. */
  readonly data?: {
    readonly rows: MatrixData;
    readonly encoded: EncodedRows;
    readonly name: string;
  };
  /** If they have labels. */
  readonly scored?: Scored;
  /** If the model has a profile to compare them with. */
  readonly drift?: Drift;
  /** What was noticed of the data, and whether `fit`'s checks looked. */
  readonly findings: readonly Finding[];
  readonly checked: boolean;
}

export type Finding = Pick<Warning, "code" | "template"> & { readonly kind?: string };

export interface Scored {
  /** Labelled and of positive weight, with each group's rows together. */
  readonly rows: MatrixData;
  /** Row-major. */
  readonly margins: ResultArray;
  /** For a model with intervals: each row's lower and upper bound, or NaN. */
  readonly bounds?: ArrayLike<number>;
  /** How the labels were written. */
  readonly notation?: Notation;
  /** The first is the one that counts most. */
  readonly scores: readonly Score[];
  /** How `fit` held the rows out; or whether they were new to the model, if that is known. */
  readonly heldOut: Folds | boolean | undefined;
  /** How many of them the model knows for its training rows, if any; and whether there may be more. */
  readonly seen?: { readonly rows: number; readonly atLeast: boolean };
}

export interface Score extends Pick<Metric, "higherIsBetter" | "bestAt"> {
  readonly metric: string;
  readonly score: number;
  readonly baseline: number;
  /** That of the model which training started from, if any. */
  readonly start?: number;
  /** Over the folds. */
  readonly deviation?: number;
}

export interface Folds {
  readonly split: "plain" | "stratified" | "grouped" | "time" | "column" | "valid";
  readonly folds: number;
}
