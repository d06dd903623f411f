// The rows of fit, crossValidate and tune, as matrices.
import { GbtError, type WarningHandler } from "@gbt/core";
import { showOption, singleProcess } from "@gbt/core/internal";
import { DMatrix, gatherRows, type Table, type TableOptions } from "@gbt/dmatrix";
import {
  dataOf,
  holdsLists,
  isFreeText,
  isNested,
  isSparse,
  SparseTable,
  tableOptions,
  toTable,
} from "@gbt/dmatrix/internal";
import { withStorage } from "@gbt/io";
import { OWN_RULES } from "@gbt/model/internal";
import type { Finding } from "@gbt/tune";
import { findingOf, type KitOptions, numericIdentifiers } from "@gbt/tune/internal";
import { pick } from "./recipe.js";
import type { Data, TrainOptions } from "./train.js";
import { matrixFor } from "./training-matrix.js";
import { validationSets } from "./validation-sets.js";

export interface HeldOutData {
  readonly matrix: DMatrix;
  readonly source: KitOptions["source"];
  /** The option `ignore` with which `train` reads the same features, if that is not the one given. */
  readonly ignore?: readonly string[];
  /** Likewise `text` and `lists`; and the columns that look like free text, but are not read so. */
  readonly text?: readonly string[];
  readonly lists?: readonly string[];
  readonly unusedText?: readonly string[];
  readonly findings: readonly Finding[];
}

/** When columns that look like free text are read as that, unasked: "alone" is where there is no other feature. */
type TextRule = "never" | "alone" | "always";

/** Leaves out identifiers and the column of folds. Each finding is also a warning. */
export async function heldOutData(
  data: Data,
  named: TrainOptions,
  foldColumn: string | undefined,
  warn: WarningHandler,
  textRule: TextRule,
): Promise<HeldOutData> {
  const { signal } = named;
  const rows = await gatherRows(data, signal);
  const given: TableOptions = pick(named, Object.keys(tableOptions));
  const table = rows instanceof DMatrix || isNested(rows) ? undefined : toTable(rows);
  if (!table || table instanceof SparseTable)
    return {
      matrix: await matrixFor(rows, given, warn, signal),
      source: undefined,
      findings: [],
    };

  if (foldColumn !== undefined) table.column(foldColumn, "to take the folds from");
  const names = table.columns.map(({ name }) => name);
  const wanted = (name: string): boolean => name === foldColumn || constrains(named, name, names);
  const findings = numericIdentifiers({ table, options: given }, wanted);
  for (const finding of findings) warn(finding.message, finding);
  const hasRole = [
    given.features,
    given.target,
    given.group,
    given.weight,
    given.baseMargin,
    given.categorical,
    given.numeric,
    given.text,
    given.lists,
  ].flat();
  const more = findings.flatMap(({ columns }) => columns);
  if (foldColumn !== undefined && !hasRole.includes(foldColumn)) more.push(foldColumn);
  const ignore = more.length > 0 ? [...new Set([given.ignore ?? [], more].flat())] : undefined;
  const onWarning: WarningHandler = (message, warning) => {
    if (warning.code !== "COLUMN_LEFT_OUT") return warn(message, warning);
    const finding = findingOf("action", warning.code, warning.template);
    findings.push(finding);
    warn(message, finding);
  };
  const ofLists =
    given.lists === undefined && textRule === "always"
      ? openColumns(table, given).filter((column) => holdsLists(column, table))
      : [];
  const lists = ofLists.length > 0 ? ofLists.map(({ name }) => name) : undefined;
  const options = { ...given, ...(ignore && { ignore }), ...(lists && { lists }) };
  const found =
    given.text === undefined && textRule !== "never"
      ? openColumns(table, options)
          .filter((column) => isFreeText(column, table))
          .map(({ name }) => name)
      : [];
  const isAlone = async (): Promise<boolean> => {
    const { schema } = await matrixFor(table, { ...options, text: found }, () => {}, signal);
    return schema.features.every(({ content }) => content);
  };
  const text = found.length > 0 && (textRule === "always" || (await isAlone())) ? found : undefined;
  const matrix = await matrixFor(table, { ...options, ...(text && { text }) }, onWarning, signal);
  return {
    matrix,
    source: { table, options: given },
    ignore,
    text,
    lists,
    unusedText: text ? [] : found,
    findings,
  };
}

/** The features whose type is not stated. */
function openColumns(table: Table, options: TableOptions): Table["columns"] {
  const { features, target, group, weight, baseMargin, ignore, categorical, numeric, text, lists } =
    options;
  const taken = [
    target,
    group,
    weight,
    baseMargin,
    ignore,
    categorical,
    numeric,
    text,
    lists,
  ].flat();
  const isOpen = (name: string): boolean =>
    !taken.includes(name) && [features ?? name].flat().includes(name);
  return table.columns.filter(({ name }) => isOpen(name));
}

/** Whether constraints name the column, or count the features by position, so that none may go. */
function constrains(
  { monotoneConstraints, interactionConstraints }: TrainOptions,
  name: string,
  all: readonly string[],
): boolean {
  return [monotoneConstraints, interactionConstraints].some((given = "") => {
    const text =
      typeof given === "string" ? given : JSON.stringify(given instanceof Map ? [...given] : given);
    return text.includes(name) || (/\d/.test(text) && !all.some((other) => text.includes(other)));
  });
}

/** The one set that is scored in place of folds. */
export async function validMatrix(
  valid: NonNullable<TrainOptions["valid"]>,
  matrix: DMatrix,
  named: TrainOptions,
  onWarning: WarningHandler,
): Promise<DMatrix> {
  const { values } = dataOf(matrix);
  const rules = { absent: isSparse(values) ? values.absent : OWN_RULES.absent };
  const sets = await withStorage({}, (storage) =>
    validationSets(valid, matrix.schema, rules, named, onWarning, {
      collective: singleProcess,
      storage,
    }),
  );
  const [only, ...others] = Object.values(sets);
  if (others.length === 0 && !dataOf(only).stored) return only;
  throw new GbtError(
    "INVALID_PARAMETER",
    `Here ${showOption("valid")} takes one set of rows in memory. Score others afterwards, or use train.`,
  );
}
