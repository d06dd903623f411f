// What the type checker can be told of a model. None of it exists at run time.
import type { ClassLabel } from "@gbt/core";
import type { Row } from "./rows/row.js";

/** One row's prediction: a class or a number, or a list of numbers if there are several. */
export type Prediction = ClassLabel | number[];

/** The types of a model's rows and predictions. */
export interface ModelTypes {
  /** The columns that it reads. */
  readonly row: object;
  /** Whether `predict` takes only such rows. Otherwise they are just suggested. */
  readonly strict: boolean;
  /** What `predict` gives by default, and for the outputs "class", "value" and "margin". */
  readonly prediction: Prediction;
  readonly label: ClassLabel;
  readonly value: number | number[];
  readonly margin: number | number[];
}

/** The rows that `predict` takes. */
export type RowFor<Types extends ModelTypes> = Types["strict"] extends true
  ? Types["row"]
  : Partial<Types["row"]> | Row;
