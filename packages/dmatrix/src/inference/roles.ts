// Which column of a training table is what.

import {
  checkType,
  type Feature,
  GbtError,
  type MissingCode,
  type Schema,
  show,
  showColumn,
  showOption,
} from "@gbt/core";
import { missingWords } from "@gbt/model/internal";
import type { Column, Table, TextStyle } from "../tables/table.js";
import type { TableOptions } from "./options.js";
import type { RowColumns } from "./row-values.js";
import { codesIn, withMissingWords } from "./views.js";

/** The role of a target, as messages call it. */
export const LABEL = "the label (target)";
export const SIDE = "a side column";

/** The options that describe a table, checked. */
export interface TablePlan
  extends Pick<TableOptions, "weight" | "group" | "dropInvalidRows" | "missingInTarget"> {
  readonly targets: readonly string[];
  readonly baseMargins: readonly string[];
  readonly side: readonly string[];
  /** The only features, if they are listed. */
  readonly listed?: ReadonlySet<string>;
  readonly ignore: readonly string[];
  readonly categorical: ReadonlySet<string>;
  readonly numeric: ReadonlySet<string>;
  readonly text: ReadonlySet<string>;
  readonly findsText: boolean;
  readonly lists: ReadonlySet<string>;
  readonly findsLists: boolean;
  readonly missing?: readonly string[];
  /** Whether the one target was declared to be categorical. */
  readonly declaredClasses: boolean;
  /** Every column that the options name. */
  readonly named: readonly string[];
}

export interface Roles {
  readonly carried: RowColumns & { readonly labels: readonly Column[] };
  readonly features: readonly Column[];
}

/** `options` must have their own names. */
export function planOf(options: TableOptions): TablePlan {
  const { weight, group, dropInvalidRows, missingInTarget } = options;
  const missing = missingWords(options.missing);
  checkType("missingInTarget", missingInTarget, "boolean");
  if (missingInTarget !== undefined && codesIn(missing).length === 0)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("missingInTarget")} has no use unless ${showOption("missing")} lists a number. Leave it out.`,
    );
  checkType("group", group, "string");
  checkType("weight", weight, "string");
  checkType("dropInvalidRows", dropInvalidRows, "boolean");
  const targets = targetNames(options.target);
  const baseMargins = nameList("baseMargin", options.baseMargin);
  const side = sideNames(options.side);
  const ignore = nameList("ignore", options.ignore);
  const listed =
    options.features === undefined ? undefined : new Set(nameList("features", options.features));
  if (listed?.size === 0)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("features")} lists no column. List some, or leave it out.`,
    );
  const categorical = new Set(nameList("categorical", options.categorical));
  const numeric = new Set(nameList("numeric", options.numeric));
  const text = new Set(typeof options.text === "boolean" ? [] : nameList("text", options.text));
  const lists = new Set(typeof options.lists === "boolean" ? [] : nameList("lists", options.lists));
  const conflicting = [...numeric].find((name) => categorical.has(name));
  if (conflicting !== undefined)
    throw new GbtError(
      "INVALID_PARAMETER",
      `Column ${showColumn(conflicting)} is listed in ${showOption("numeric")} and in ${showOption("categorical")}. List it in one.`,
    );
  return {
    weight,
    group,
    dropInvalidRows,
    targets,
    baseMargins,
    ignore,
    categorical,
    numeric,
    side,
    text,
    findsText: options.text === true,
    lists,
    findsLists: options.lists === true,
    listed,
    missing,
    missingInTarget,
    declaredClasses: targets.length === 1 && categorical.has(targets[0]),
    named: [
      targets,
      weight ?? [],
      group ?? [],
      baseMargins,
      side,
      ignore,
      [...categorical, ...numeric, ...text, ...lists, ...(listed ?? [])],
    ].flat(),
  };
}

/** `viewOf` gives the view through which a label, a weight, a base margin or a side column is read. */
export function assignRoles(
  table: Table,
  {
    targets,
    group,
    weight,
    baseMargins,
    side,
    listed,
    ignore,
    categorical,
    numeric,
    text,
    lists,
    missing,
    declaredClasses,
  }: TablePlan,
  viewOf: (column: Column, role: string) => Column,
): Roles {
  const roles = new Map<string, string>();
  const claim = (name: string, role: string): Column => {
    const column = table.column(name, `to use as ${role}`);
    if ((roles.get(name) ?? role) !== role) {
      throw new GbtError(
        "INVALID_PARAMETER",
        `Column ${showColumn(name)} cannot be both ${roles.get(name)} and ${role}. Give it one role.`,
      );
    }
    roles.set(name, role);
    return withMissingWords(column, missing);
  };
  const views = new Map<string, Column>();
  const claimNumbers = (name: string, role: string): Column => {
    const view = viewOf(claim(name, role), role);
    views.set(name, view);
    return view;
  };
  // A side column may have another role too.
  const sideColumn = (name: string): Column =>
    views.get(name) ??
    viewOf(withMissingWords(table.column(name, `to use as ${SIDE}`), missing), SIDE);
  const carried = {
    labels: targets.map((name) => claimNumbers(name, LABEL)),
    group: group === undefined ? undefined : claim(group, "the group"),
    weight: weight === undefined ? undefined : claimNumbers(weight, "the weight"),
    baseMargins: baseMargins.map((name) => claimNumbers(name, "a base margin")),
    side: new Map(side.map((name) => [name, sideColumn(name)])),
  };
  for (const name of ignore) claim(name, "an ignored column");
  const isSideOnly = (name: string): boolean =>
    side.includes(name) && !numeric.has(name) && !categorical.has(name);
  const features = listed
    ? Array.from(listed, (name) => table.column(name, "to use as a feature"))
    : table.columns.filter(({ name }) => !roles.has(name) && !isSideOnly(name));
  for (const name of listed ?? []) {
    // These are claimed below.
    if (
      roles.has(name) ||
      !(categorical.has(name) || numeric.has(name) || text.has(name) || lists.has(name))
    )
      claim(name, "a feature");
  }
  const unlisted = [...categorical, ...numeric, ...text, ...lists].find(
    (name) => listed && table.has(name) && !listed.has(name) && !roles.has(name),
  );
  if (unlisted !== undefined)
    throw new GbtError(
      "INVALID_PARAMETER",
      `Column ${showColumn(unlisted)} is given a type, but ${showOption("features")} does not list it. List it there too.`,
    );
  for (const name of categorical)
    if (!(declaredClasses && name === targets[0])) claim(name, "a categorical feature");
  for (const name of numeric) if (!targets.includes(name)) claim(name, "a numeric feature");
  for (const name of text) claim(name, "free text");
  for (const name of lists) claim(name, "a column of lists");
  return { carried, features };
}

export function schemaOf(
  table: Table,
  features: readonly Feature[],
  classes: Schema["classes"],
  codes: readonly MissingCode[],
  { targets, group, weight, baseMargins, missing }: TablePlan,
  { readOptions }: TextStyle,
): Schema {
  const target = targets.length > 1 ? targets : targets.at(0);
  const baseMarginColumns = baseMargins.length > 0 ? baseMargins : undefined;
  const used = new Set(
    [features.map(({ name }) => name), targets, group, weight, baseMargins].flat(),
  );
  const ignored = table.columns.map(({ name }) => name).filter((name) => !used.has(name));
  return {
    features,
    named: true,
    target,
    group,
    weight,
    ignored: ignored.length > 0 ? ignored : undefined,
    classes,
    baseMarginColumns,
    missing,
    missingCodes: codes.length > 0 ? codes : undefined,
    readOptions,
  };
}

export function refuseAbsent({ absent }: TableOptions, source: string): void {
  if (absent === undefined) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption("absent")} is for sparse data, but ${source} has a cell for every value. Leave it out.`,
  );
}

export function noRows(source: string): GbtError {
  return new GbtError("INVALID_SHAPE", `${source} has no rows, so there is nothing to learn from.`);
}

export function noFeatures(source: string): GbtError {
  return new GbtError(
    "INVALID_SHAPE",
    `${source} has no feature columns: every column is the target, a weight, ignored or an identifier.`,
  );
}

export function targetNames(target: TableOptions["target"]): readonly string[] {
  const names = nameList("target", target);
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated === undefined) return names;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption("target")} lists ${show(repeated)} twice. List it once.`,
  );
}

export function sideNames(side: TableOptions["side"]): readonly string[] {
  return [...new Set(nameList("side", side))];
}

function nameList(option: string, value: string | readonly string[] = []): readonly string[] {
  const names = [value].flat();
  for (const name of names) checkType(`Each column name in ${option}`, name ?? null, "string");
  return names;
}
