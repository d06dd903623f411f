// Tells of what new rows add to a starting model's schema, or refuses it.
import {
  counted,
  GbtError,
  remark,
  type Schema,
  showColumn,
  showColumns,
  showList,
  showOption,
  type WarningHandler,
} from "@gbt/core";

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
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("refresh")} keeps the splits of ${showOption("initModel")}, which has none on ${showColumns(names)}. ` +
        `Give ${showOption("ignore")} for such columns, or leave ${showOption("refresh")} out to add rounds that use them.`,
    );
}
