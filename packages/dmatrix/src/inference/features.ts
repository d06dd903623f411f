// Decides what each column of a training table is: numbers in some notation, categories, or of no use.
import {
  type Feature,
  type Notation,
  remark,
  showColumns,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { countOf, type RowContext } from "../tables/rows.js";
import type { Column, TextStyle } from "../tables/table.js";
import { categoricalFeature } from "./categories.js";
import { distinctCells, isMostlyNumbers } from "./cell-counts.js";
import { whyCategories } from "./digit-codes.js";
import { isFreeText } from "./free-text.js";
import { holdsLists, listFeature } from "./lists.js";
import { describeNotation } from "./notations.js";
import {
  checkIsText,
  type Reading,
  remarkOnMarks,
  strayWord,
  tryAsNumbers,
  withReading,
} from "./quantities.js";
import { withMissing } from "./views.js";

export interface Inference {
  readonly style: TextStyle;
  /** The columns declared to be categories or numbers, and the words declared to be missing. */
  readonly categorical: ReadonlySet<string>;
  readonly numeric: ReadonlySet<string>;
  /** Those declared to be free text, and whether others may be found to be. */
  readonly text?: ReadonlySet<string>;
  readonly findsText?: boolean;
  /** Likewise, those of lists. */
  readonly lists?: ReadonlySet<string>;
  readonly findsLists?: boolean;
  /** The columns that were asked for by name, and so are never left out. */
  readonly listed?: ReadonlySet<string>;
  readonly missing?: readonly string[];
  readonly onWarning: WarningHandler;
}

/** A feature, and how to read it from its training column. It is plain data. */
export interface InferredFeature {
  readonly feature: Feature;
  readonly reading?: Reading;
}

/**
 * Nothing, for a column of no use. The declared words must already be missing in it.
 * `plain` says that it is known to hold only plain numbers.
 */
export function inferFeature(
  whole: Column,
  rows: RowContext,
  inference: Inference,
  plain = false,
): InferredFeature | undefined {
  const { style, missing, onWarning } = inference;
  const declared = inference.categorical.has(whole.name);
  const isOpen = !plain && !declared && !inference.numeric.has(whole.name);
  if (
    inference.lists?.has(whole.name) ||
    (inference.findsLists && isOpen && holdsLists(whole, rows))
  )
    return { feature: listFeature(whole, rows) };
  if (inference.text?.has(whole.name) || (inference.findsText && isOpen && isFreeText(whole, rows)))
    return { feature: { name: whole.name, content: "text" } };
  if (plain || (whole.notation && !declared))
    return { feature: numericFeature(whole, rows, style) };

  const [column, context] = distinctCells(whole, rows);
  const wanted = declared || !!inference.listed?.has(whole.name);
  const asCategories = (reason?: string): InferredFeature | undefined => {
    const feature = categoricalFeature(column, context, { declared, wanted, reason }, onWarning);
    return feature && { feature };
  };
  const numeric = inference.numeric.has(whole.name);
  if (declared || (column.categorical && !numeric)) return asCategories();
  const reason = numeric ? undefined : whyCategories(column, context);
  if (reason) return asCategories(reason);

  const asNumbers = tryAsNumbers(column, context, style, missing);
  if (!numeric && !isMostlyNumbers(asNumbers)) {
    checkIsText(column, context, asNumbers);
    return asCategories();
  }
  // Marks are missing among numbers. Alone, they may be all that a category was seen to be.
  if (!numeric && asNumbers.numbers === 0 && hasAny(column, context)) return asCategories();
  if (asNumbers.words > 0) throw strayWord(column, context, asNumbers);
  const { reading, view } = asNumbers;
  if (reading.marks) remarkOnMarks(column, context, onWarning);
  const feature = numericFeature(view, context, style);
  return { feature, reading };
}

function hasAny(column: Column, context: RowContext): boolean {
  for (let row = 0; row < context.rows; row++)
    if (countOf(context, row) > 0 && !Number.isNaN(column.number(row))) return true;
  return false;
}

function numericFeature(view: Column, context: RowContext, style: TextStyle): Feature {
  const { name } = view;
  if (!hasAny(view, context)) return { name, empty: true };
  const notation: Notation | undefined =
    view.notation ?? (style.decimal === "," ? { kind: "number", decimal: "," } : undefined);
  return notation ? { name, notation } : { name };
}

/** The view of its training column through which a feature is encoded. */
export function trainingView(
  column: Column,
  { reading = {} }: InferredFeature,
  missing: readonly string[] | undefined,
): Column {
  const view = withReading(column, reading);
  return reading.notation ? withMissing(view, missing) : view;
}

/** Says which columns of text are read as quantities, those of each notation together. */
export function remarkOnNotations(
  inferred: readonly InferredFeature[],
  warn: WarningHandler,
): void {
  const readAs = new Map<string, string[]>();
  for (const { feature, reading } of inferred) {
    if (!reading?.notation) continue;
    const description = describeNotation(reading.notation);
    readAs.set(description, [...(readAs.get(description) ?? []), feature.name]);
  }
  for (const [description, names] of readAs) {
    remark(
      warn,
      "NOTATION",
      `The text in ${showColumns(names)} is read as ${description}. To keep it as text, give ${showOption("categorical")}.`,
    );
  }
}
