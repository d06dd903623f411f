// Which side columns are read from a table: those that are listed, and those that something needs.
import {
  checkType,
  GbtError,
  type Metric,
  type Objective,
  showColumn,
  showOption,
} from "@gbt/core";
import { type DMatrix, dataOf, type TableOptions } from "@gbt/dmatrix";
import { sideOf } from "../settings/check-plugins.js";

export interface SideOptions extends Pick<TableOptions, "side"> {
  readonly objective?: string | Pick<Objective, "name" | "side" | "metric">;
  readonly metrics?: string | Metric | readonly (string | Metric)[];
  readonly position?: unknown;
}

export function sideColumnsOf({ side, objective, metrics, position }: SideOptions): string[] {
  checkType("position", position, "string");
  const own = typeof objective === "object" ? [objective, objective.metric] : [];
  const needed = [own, metrics]
    .flat()
    .flatMap((user) => (user && typeof user === "object" ? sideOf(user) : []));
  return [...new Set([side ?? [], (position as string | undefined) ?? [], needed].flat())];
}

export function withSideColumns<Options extends SideOptions>(options: Options): Options {
  const side = sideColumnsOf(options);
  return side.length > 0 ? { ...options, side } : options;
}

/** Refuses positions that are a feature too, and the lack of a column in a DMatrix or a LibSVM file. */
export function checkSideColumns(matrix: DMatrix, options: SideOptions): void {
  const { side = {}, schema } = dataOf(matrix);
  if (schema.named && schema.features.some(({ name }) => name === options.position))
    throw new GbtError(
      "INVALID_PARAMETER",
      `Column ${showColumn(String(options.position))} cannot be both the ${showOption("position")} and a feature, since the trees would then learn its bias. ` +
        "Leave it out of the features, and do not go on from a model that reads it.",
    );
  const lacking = sideColumnsOf(options).find((name) => !Object.hasOwn(side, name));
  if (lacking === undefined) return;
  const otherwise =
    lacking === options.position
      ? ` If each group's rows are in the order shown, give ${showOption("lambdarankUnbiased")} instead.`
      : "";
  throw new GbtError(
    "MISSING_COLUMN",
    `The training data has no side column ${showColumn(lacking)}. Give a table with that column, or a DMatrix made with it.${otherwise}`,
  );
}
