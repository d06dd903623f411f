// What new rows add to a starting model: categories, and columns.
import {
  type Collective,
  counted,
  remark,
  type Schema,
  showColumn,
  showColumns,
  showList,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { conform, type DMatrix, dataOf, type MatrixData } from "@gbt/dmatrix";
import { extendedSchema, withUsedCodes } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { refuse } from "../settings/refuse.js";

/** The matrix, encoded by a schema that extends the given one by all that the matrix has. */
export function extendedData(
  matrix: DMatrix,
  { schema, rules }: Pick<Model, "schema" | "rules">,
  { onWarning, collective }: { onWarning: WarningHandler; collective: Collective },
): Promise<MatrixData> {
  const options = { labelled: true, absent: rules.absent, onWarning };
  return withUsedCodes(
    extendedSchema(schema, dataOf(matrix).schema),
    (own) => conform(matrix, own, options),
    collective,
  );
}

export function newColumns(from: Schema, to: Schema): string[] {
  return to.features.slice(from.features.length).map(({ name }) => name);
}

export function remarkOnExtension(from: Schema, to: Schema, warn: WarningHandler): void {
  for (const [index, { name, levels = 0 }] of from.features.entries()) {
    const { levels: now = 0, categories } = to.features[index];
    if (!categories || now === levels) continue;
    remark(
      warn,
      "CATEGORIES",
      `Column ${showColumn(name)} has ${counted(now - levels, "new category", "new categories")}, which the new rounds learn: ${showList(categories.slice(levels))}.`,
    );
  }
  const names = newColumns(from, to);
  if (names.length === 0 || to.indexBase !== undefined) return;
  const [they, them] = names.length > 1 ? ["are new features", "them"] : ["is a new feature", "it"];
  remark(
    warn,
    "COLUMN_MATCHING",
    `${showColumns(names)} ${they}, so predictions will need ${them} too. To leave ${them} out, give ${showOption("ignore")}.`,
  );
}

/** Trees that keep their splits cannot use another column. */
export function refuseNewColumns(from: Schema, to: Schema): void {
  const names = to.indexBase === undefined ? newColumns(from, to) : [];
  if (names.length > 0)
    refuse(
      `${showOption("refresh")} keeps the splits of ${showOption("initModel")}, which has none on ${showColumns(names)}. ` +
        `Give ${showOption("ignore")} for such columns, or leave ${showOption("refresh")} out to add rounds that use them.`,
    );
}
