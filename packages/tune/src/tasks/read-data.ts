// The rows of fit, crossValidate and tune, as matrices.
import { readRowsToTrain } from "@gbt/booster/internal";
import {
  GbtError,
  isSparse,
  type Schema,
  showColumn,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import {
  type Data,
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
import { contentColumns, isStreamed } from "@gbt/dmatrix/internal";
import { type Model, OWN_RULES } from "@gbt/model";
import { numericIdentifiers } from "../checks/identifiers.js";
import { type Finding, findingOf } from "../findings.js";
import { optionsIn } from "../learner.js";
import type { Source } from "../rows/columns.js";
import type { TrainingOptions } from "./trainer.js";

export interface ReadData {
  readonly matrix: DMatrix;
  /** The starting model, under the matrix's schema. */
  readonly start?: Model;
  readonly source?: Source;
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
export async function readData(
  data: Data,
  named: TrainingOptions,
  { foldColumn, isOpen }: Dividing,
  warn: WarningHandler,
  textRule: TextRule,
): Promise<ReadData> {
  const { signal, initModel } = named;
  const rows = await gatherRows(data, signal);
  const table = tableIfAny(rows);
  const group = isOpen && table ? inheritedGroup(named, table) : undefined;
  const given: TableOptions = {
    ...optionsIn(readTrainingData.parameters, named),
    ...(group !== undefined && { group }),
  };
  const encoded = (
    source: Data,
    columns: TableOptions,
    onWarning: WarningHandler,
  ): Promise<Pick<ReadData, "matrix" | "start">> =>
    readRowsToTrain(source, { ...columns, initModel, onWarning, signal });
  if (!table || table instanceof SparseTable)
    return { ...(await encoded(table ?? rows, given, warn)), findings: [] };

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
function inheritedGroup(named: TrainingOptions, table: Table): string | undefined {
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
  { monotoneConstraints, interactionConstraints }: TrainingOptions,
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
export async function readValid(
  valid: NonNullable<TrainingOptions["valid"]>,
  matrix: DMatrix,
  named: TrainingOptions,
  onWarning: WarningHandler,
  start?: Model,
): Promise<DMatrix> {
  const { values } = dataOf(matrix);
  const rules = start?.rules ?? { absent: isSparse(values) ? values.absent : OWN_RULES.absent };
  const mayBeNamed = Object.getPrototypeOf(valid) === Object.prototype;
  if (!isStreamed(valid) && !(mayBeNamed && Object.values(valid).some(isStreamed))) {
    const options = { ...optionsIn(readTrainingData.parameters, named), onWarning };
    const sets = await readValidationData(valid, { schema: matrix.schema, rules }, options);
    const [only, ...others] = Object.values(sets);
    if (others.length === 0 && !dataOf(only).stored) return only;
  }
  throw new GbtError(
    "INVALID_PARAMETER",
    `Here ${showOption("valid")} takes one set of rows in memory. Score others afterwards, or use train.`,
  );
}
