// What conform is told, and what its forms of data share.
import { type Absent, GbtError, type Schema, show, showOption } from "@gbt/core";
import { readLabels } from "../columns/labels.js";
import type { IndexRule } from "../encoding/index-base.js";
import type { TableOptions } from "../inference/options.js";
import type { DropPolicy } from "../inference/row-values.js";
import { type LabelFields, labelFields } from "../matrices/matrix-data.js";
import type { RowContext } from "../tables/rows.js";
import type { Column, TextOptions } from "../tables/table.js";
import type { UnseenPolicy } from "./changes.js";
import type { Recode } from "./encode-columns.js";

/** How `conform` is to read the rows. For a model, give `{ ...model.rules, labelled, onWarning }`. */
export interface ConformOptions
  extends UnseenPolicy,
    DropPolicy,
    TextOptions,
    IndexRule,
    Pick<TableOptions, "labels" | "missingInTarget" | "side"> {
  /** Whether labels and weights are wanted. Without them, every row must be fit to predict. */
  readonly labelled: boolean;
  /** What the model takes absent entries to be, unless sparse data says otherwise. */
  readonly absent: Absent;
  readonly recode?: Recode;
  /** For a table: the columns of labels and of groups (default: the schema's), and of weights. */
  readonly target?: string | readonly string[];
  readonly group?: string;
  readonly weight?: string;
}

export function labelsIn(
  columns: readonly Column[],
  { classes }: Schema,
  context: RowContext,
): LabelFields {
  return labelFields(readLabels(columns, classes, context), columns.length);
}

/** For data that has no named columns besides its features. */
export function checkCarried(options: ConformOptions, schema: Schema, baseMargins: unknown): void {
  const misplaced = (["target", "labels", "weight", "group"] as const).find(
    (name) => options[name] !== undefined,
  );
  if (misplaced) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(misplaced)} is for a table, but a DMatrix or a LibSVM file carries its own.`,
    );
  }
  if (schema.baseMarginColumns && !baseMargins) {
    throw new GbtError(
      "INVALID_BASE_MARGIN",
      `The model was trained with base margins (${schema.baseMarginColumns.map(show).join(", ")}), ` +
        "but this data has none. Give them in a table, or when making a DMatrix.",
    );
  }
}
