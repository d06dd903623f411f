// The rows of fit, crossValidate and tune, as matrices.
import { widened, withListedLevels } from "@gbt/booster/internal";
import {
  GbtError,
  isSparse,
  type Schema,
  showColumn,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import {
  type DMatrix,
  dataOf,
  gatherRows,
  readTrainingData,
  readValidationData,
  SparseTable,
  type Table,
  type TableOptions,
  tableIfAny,
} from "@gbt/dmatrix";
import { contentColumns } from "@gbt/dmatrix/internal";
import { withStorage } from "@gbt/io";
import { type Model, OWN_RULES } from "@gbt/model";
import type { Finding } from "@gbt/tune";
import { findingOf, type KitOptions, numericIdentifiers } from "@gbt/tune/internal";
import type { Data } from "./data.js";
import { pick } from "./recipe.js";
import type { TrainOptions } from "./train.js";

export interface HeldOutData {
  readonly matrix: DMatrix;
  /** The starting model, under the matrix's schema. */
  readonly start?: Model;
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

interface Dividing {
  readonly foldColumn?: string;
  /** Whether the options leave it to the data. */
  readonly isOpen: boolean;
}

/** Leaves out identifiers and the column of folds. Each finding is also a warning. */
export async function heldOutData(
  data: Data,
  named: TrainOptions,
  { foldColumn, isOpen }: Dividing,
  warn: WarningHandler,
  textRule: TextRule,
): Promise<HeldOutData> {
  const { signal, initModel } = named;
  const rows = await gatherRows(data, signal);
  const table = tableIfAny(rows);
  const group = isOpen && table ? inheritedGroup(named, table) : undefined;
  const given: TableOptions = {
    ...pick(named, Object.keys(readTrainingData.parameters)),
    ...(group !== undefined && { group }),
  };
  const encoded = async (
    source: Data,
    columns: TableOptions,
    onWarning: WarningHandler,
  ): Promise<Pick<HeldOutData, "matrix" | "start">> => {
    const listed = initModel && withListedLevels(initModel);
    const matrix = await readTrainingData(source, {
      ...columns,
      initModel: listed,
      onWarning,
      signal,
    });
    return { matrix, start: listed && widened(listed, matrix.schema) };
  };
  if (!table || table instanceof SparseTable)
    return { ...(await encoded(table ?? rows, given, warn)), source: undefined, findings: [] };

  if (foldColumn !== undefined) table.column(foldColumn, "to take the folds from");
  const names = table.columns.map(({ name }) => name);
  const settled = new Set(initModel && columnsOf(initModel.schema));
  const wanted = (name: string): boolean =>
    name === foldColumn || settled.has(name) || constrains(named, name, names);
  const { target, missing } = initModel?.schema ?? {};
  const source = {
    table,
    options: { ...(target && !given.labels && { target }), missing, ...given },
  };
  const findings = numericIdentifiers(source, wanted);
  const more = findings.flatMap(({ columns }) => columns);
  if (group !== undefined) findings.push(groupedAsBefore(group));
  for (const finding of findings) warn(finding.message, finding);
  const hasRole = [
    given.features,
    given.target,
    given.group,
    given.weight,
    given.baseMargin,
    given.side,
    given.categorical,
    given.numeric,
    given.text,
    given.lists,
  ].flat();
  if (foldColumn !== undefined && !hasRole.includes(foldColumn) && !settled.has(foldColumn))
    more.push(foldColumn);
  const ignore = more.length > 0 ? [...new Set([given.ignore ?? [], more].flat())] : undefined;
  const onWarning: WarningHandler = (message, warning) => {
    if (warning.code !== "COLUMN_LEFT_OUT") return warn(message, warning);
    const finding = findingOf("action", warning.code, warning.template);
    findings.push(finding);
    warn(message, finding);
  };
  const ofLists =
    given.lists === undefined && textRule === "always"
      ? contentColumns(table, given, settled).lists()
      : [];
  const lists = ofLists.length > 0 ? ofLists : undefined;
  const options = { ...given, ...(ignore && { ignore }), ...(lists && { lists }) };
  const found =
    given.text === undefined && textRule !== "never"
      ? contentColumns(table, options, settled)[textRule === "always" ? "phrases" : "freeText"]()
      : [];
  const isAlone = async (): Promise<boolean> => {
    const { schema } = await readTrainingData(table, {
      ...options,
      text: found,
      onWarning() {},
      signal,
    });
    return schema.features.every(({ content }) => content);
  };
  const text =
    found.length > 0 && (textRule === "always" || (!initModel && (await isAlone())))
      ? found
      : undefined;
  return {
    ...(await encoded(table, { ...options, ...(text && { text }) }, onWarning)),
    source,
    ignore,
    text,
    lists,
    unusedText: text ? [] : found,
    findings,
  };
}

/** The column whose groups a starting model's folds kept whole, unless these rows give it another role. */
function inheritedGroup(named: TrainOptions, table: Table): string | undefined {
  const { initModel, group, ignore, features, categorical, numeric, text, lists, weight } = named;
  const { group: name, time } = initModel?.trainedOn?.at(-1) ?? {};
  if (name === undefined || time !== undefined || group !== undefined) return undefined;
  const roles = [ignore, features, categorical, numeric, text, lists, weight].flat();
  const isFree = initModel?.schema.ignored?.includes(name) && !roles.includes(name);
  return isFree && table.has(name) ? name : undefined;
}

function groupedAsBefore(name: string): Finding {
  return findingOf(
    "action",
    "REPEATED_IDENTIFIER",
    `Rows with the same ${showColumn(name)} share a fold, as they did for ${showOption("initModel")}. To divide the rows at random, give ${showOption("split")} plain.`,
  );
}

/** Those that a model has used, or left out. */
function columnsOf(schema: Schema): string[] {
  const { features, target, group, weight, baseMarginColumns, ignored } = schema;
  return [features.map(({ name }) => name), target, group, weight, baseMarginColumns, ignored]
    .flat()
    .filter((name) => name !== undefined);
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
  start?: Model,
): Promise<DMatrix> {
  const { values } = dataOf(matrix);
  const rules = start?.rules ?? { absent: isSparse(values) ? values.absent : OWN_RULES.absent };
  const sets = await withStorage({}, (storage) =>
    readValidationData(
      valid,
      { schema: matrix.schema, rules },
      { ...pick(named, Object.keys(readTrainingData.parameters)), onWarning, storage },
    ),
  );
  const [only, ...others] = Object.values(sets);
  if (others.length === 0 && !dataOf(only).stored) return only;
  throw new GbtError(
    "INVALID_PARAMETER",
    `Here ${showOption("valid")} takes one set of rows in memory. Score others afterwards, or use train.`,
  );
}
