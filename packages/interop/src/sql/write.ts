import {
  checkType,
  GbtError,
  remark,
  show,
  showColumn,
  showColumns,
  showList,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { type Model, type Output, outputWidth } from "@gbt/model";
import { type ExportOptions, exportPlan, exportText } from "../exporting/options.js";
import { FeatureFormulas } from "../formulas/features.js";
import { asciiLower } from "../formulas/spellings.js";
import { sqlArithmetic } from "./arithmetic.js";
import { Cell } from "./cell.js";
import type { Dialect, Result } from "./dialect.js";
import { duckdb } from "./duckdb.js";
import { resultsOf } from "./outputs.js";
import { postgres } from "./postgres.js";
import { readCategory } from "./read-category.js";
import { readNumber, readRequired } from "./read-number.js";
import { sqlite } from "./sqlite.js";
import { checkColumns, Steps } from "./steps.js";
import { quoted } from "./syntax.js";

/** The options of `toSql`. */
export interface SqlOptions extends ExportOptions {
  readonly dialect: "sqlite" | "postgres" | "duckdb";
  /** The table or view to score, as one name. Default "data". */
  readonly table?: string;
  /** The schema that holds it. */
  readonly schema?: string;
  /** Default: the model's `defaultOutput`. */
  readonly output?: Output;
}

const DIALECTS = { sqlite, postgres, duckdb };

const OPTIONS = {
  dialect: { type: "choice", choices: ["sqlite", "postgres", "duckdb"], help: "The engine." },
  table: { type: "label", default: "data", help: "The table or view to score." },
  schema: { type: "label", help: "The schema that holds it." },
  output: { type: "label", help: "The kind of prediction." },
} as const;

/** One SELECT, without a semicolon, that gives a table's columns and then the model's output for each row. */
export function toSql(model: Model, options: SqlOptions): string {
  const { trees, warn, settings } = exportPlan(model, options ?? {}, OPTIONS);
  if (settings.dialect === undefined)
    throw new GbtError(
      "INVALID_PARAMETER",
      `Each engine needs a query of its own. Give ${showOption("dialect")}, as one of ${showList(OPTIONS.dialect.choices)}.`,
    );
  const dialect = DIALECTS[settings.dialect];
  const table = tableName(dialect, { schema: settings.schema, table: settings.table });
  const output = (settings.output ?? model.defaultOutput) as Output;
  const width = outputWidth(model, { output, rounds: options.rounds ?? undefined });
  const { features, missing = [], baseMarginColumns = [] } = model.schema;
  const columns = [...new Set([...features.map(({ name }) => name), ...baseMarginColumns])];
  if (output === "leaf") {
    if (width === 0)
      throw new GbtError(
        "INVALID_PARAMETER",
        `There are no trees to give leaves of. Choose another ${showOption("output")}.`,
      );
    checkColumns(
      dialect,
      columns.length + width,
      `Export fewer rounds with ${showOption("rounds")}`,
    );
  }

  let prefix = "gbt_";
  while ([...columns, String(settings.table)].some((name) => asciiLower(name).startsWith(prefix)))
    prefix += "_";
  const steps = new Steps(dialect, prefix);
  const math = sqlArithmetic(dialect, steps);
  const checkName = nameChecker(dialect, columns);
  const cellOf: (feature: Cell["feature"], words?: readonly string[]) => Cell = (
    feature,
    words = missing,
  ) => {
    checkName(feature.name);
    return new Cell(dialect, steps, feature, words);
  };
  const formulas = new FeatureFormulas(model, math, {
    language: "SQL",
    number: (feature) => readNumber(cellOf(feature)),
    category: (feature) => readCategory(cellOf(feature)),
  });
  const starts =
    model.schema.baseMarginColumns?.map((name) => readRequired(cellOf({ name }, []))) ??
    model.baseMargin.map(dialect.number);

  return exportText(() => {
    const results = resultsOf(
      { model, dialect, steps, math, features: formulas, starts },
      trees,
      output,
    );
    checkColumns(
      dialect,
      columns.length + results.length,
      `Choose another ${showOption("output")}`,
    );
    return `${dialect.select(steps, table, withFreeNames(dialect, columns, results, warn))}\n`;
  });
}

function tableName(dialect: Dialect, parts: Readonly<Record<string, unknown>>): string {
  const names = Object.entries(parts).flatMap(([option, name]) => {
    checkType(showOption(option), name, "string");
    if (typeof name !== "string") return [];
    if (dialect.nameKey(name)) return [quoted(name, '"')];
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(option)} is ${show(name)}, which cannot be a name in ${dialect.name}.`,
    );
  });
  return names.join(".");
}

/** Refuses a column that the engine cannot name, or would take for another. */
function nameChecker(dialect: Dialect, columns: readonly string[]): (name: string) => void {
  const alike = new Map<string | undefined, string[]>();
  for (const name of columns)
    alike.set(dialect.nameKey(name), [...(alike.get(dialect.nameKey(name)) ?? []), name]);
  return (name) => {
    const key = dialect.nameKey(name);
    const same = alike.get(key) ?? [];
    if (key !== undefined && same.length === 1) return;
    const problem =
      key === undefined
        ? `No column can be called ${showColumn(name)}`
        : `${showColumns(same)} are one name`;
    throw new GbtError(
      "UNSUPPORTED",
      `This model cannot be written for ${dialect.name}. ${problem} there. Rename the column, and train again.`,
    );
  };
}

/** A view cannot have two columns of one name, so an output's gives way. */
function withFreeNames(
  dialect: Dialect,
  columns: readonly string[],
  results: readonly Result[],
  warn: WarningHandler,
): Result[] {
  const taken = new Set([undefined, ...columns.map(dialect.nameKey)]);
  return results.map(({ name: wanted, value }, index) => {
    let name = wanted;
    for (let copy = index; taken.has(dialect.nameKey(name)); copy++) name = `output_${copy}`;
    taken.add(dialect.nameKey(name));
    if (name !== wanted)
      remark(
        warn,
        "EXPORT",
        `The query cannot have another column called ${show(wanted)}, so that output is ${show(name)}.`,
      );
    return { name, value };
  });
}
