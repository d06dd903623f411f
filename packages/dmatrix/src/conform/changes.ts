// What is new in a column of data for a model: categories that it never saw, or no values at all.

import { counted, GbtError, show, showColumn, showOption, type WarningHandler } from "@gbt/core";
import type { Rules } from "@gbt/model";
import { atCell, countTexts } from "../inference/cell-counts.js";
import type { FeatureColumn } from "../matrices/feature-column.js";
import { isKept, type RowContext } from "../tables/rows.js";
import type { Column } from "../tables/table.js";
import { type Tally, warnOfCount } from "../tables/tally.js";

/** In fewer rows than this, a column may well be empty by chance. */
const LEAST_EMPTY_ROWS = 5;

export interface UnseenPolicy {
  readonly strict?: boolean;
  /** Default "missing". */
  readonly unseenCategory?: Rules["unseenCategory"];
  readonly onWarning: WarningHandler;
  /** Collects counts over several batches, in place of a warning for each. */
  readonly tally?: Tally;
}

/** Reports or refuses the categories that training never saw. `codes` is the column as it was encoded. */
export function reportUnseen(
  column: Column,
  codes: FeatureColumn,
  context: RowContext,
  policy: UnseenPolicy,
): void {
  const { rows, weights, place } = context;
  let count = 0;
  let first = -1;
  for (let row = 0; row < rows; row++) {
    const code = codes.at(row);
    if (Number.isNaN(code) || codes.isSeen(code) || !isKept(weights, row)) continue;
    if (count++ === 0) first = row;
  }
  if (count === 0) return;
  if (policy.strict) {
    throw new GbtError(
      "UNSEEN_CATEGORY",
      `${atCell(column, context, first)}, a category not seen in training. Correct it, or turn ${showOption("strict")} off.`,
    );
  }
  const { name } = column;
  const example = `${show(column.text(first))}, at ${place(first)}`;
  const fate =
    (policy.unseenCategory ?? "missing") === "missing"
      ? "treated as missing"
      : "sent with the categories that a split does not list";
  warnOfCount(policy, {
    code: "UNSEEN_CATEGORY",
    subject: name,
    count,
    describe: (total) =>
      `Column ${showColumn(name)} has ${counted(total, "value")} not seen in training, ${fate}; the first is ${example}.`,
  });
}

/** Reports a feature that has no value in any row of any batch. */
export function reportEmpty(
  { feature: { name }, at }: FeatureColumn,
  { rows }: RowContext,
  policy: UnseenPolicy,
): void {
  let row = 0;
  while (row < rows && Number.isNaN(at(row))) row++;
  warnOfCount(policy, {
    code: "EMPTY_COLUMN",
    subject: name,
    // One value outweighs any number of empty batches.
    count: row < rows ? -Number.MAX_SAFE_INTEGER : rows,
    describe: (total) =>
      total >= LEAST_EMPTY_ROWS
        ? `Column ${showColumn(name)} is empty in all ${total} rows, so the predictions cannot use it.`
        : undefined,
  });
}

/** Reports values in a column that had none in training. */
export function reportFilled(column: Column, context: RowContext, policy: UnseenPolicy): void {
  const isFilled = (row: number): boolean => !Number.isNaN(column.number(row));
  if (countTexts(column, context, 0, isFilled).size === 0) return;
  warnOfCount(policy, {
    code: "COLUMN_LEFT_OUT",
    subject: column.name,
    count: 0,
    describe: () =>
      `Column ${showColumn(column.name)} was empty in training, so its values are not used. A model trained afresh could use them.`,
  });
}
