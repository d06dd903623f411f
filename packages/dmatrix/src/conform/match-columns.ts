import { counted, GbtError, remark, type Schema, showList, type WarningHandler } from "@gbt/core";
import { underscored } from "@gbt/model/internal";
import type { Column, Table } from "../tables/table.js";

/** By each name under which a model may know them: their own, and LightGBM's spelling of it. */
export function byModelName<Named extends { readonly name: string }>(
  all: readonly Named[],
): Map<string, Named> {
  const byName = new Map(all.toReversed().map((one) => [underscored(one.name), one]));
  for (const one of all) byName.set(one.name, one);
  return byName;
}

/** Each feature's column: by name where both sides have names, and otherwise by position. */
export function matchColumns(
  table: Table,
  named: boolean,
  { features, ...schema }: Schema,
  warn: WarningHandler,
): readonly Column[] {
  if (named && (schema.named || features.every(({ name }) => table.has(name)))) {
    let byName: Map<string, Column> | undefined;
    return features.map(({ name }) => {
      if (table.has(name)) return table.column(name);
      byName ??= byModelName(table.columns);
      return byName.get(name) ?? table.column(name, "that the model needs");
    });
  }
  const { columns } = table;
  if (columns.length !== features.length) {
    throw new GbtError(
      "INVALID_SHAPE",
      `The model takes ${counted(features.length, "feature")}, but the data has ${columns.length}. ` +
        "Without names to match, the columns must be the same as in training, in the same order.",
    );
  }
  if (named) {
    remark(
      warn,
      "COLUMN_MATCHING",
      "The model was trained without feature names, so the columns are taken in the order given: " +
        `${showList(columns.map(({ name }) => name))}. Name them f0, f1, … to match them by name.`,
    );
  }
  return columns;
}
