import { asciiLower, LONE_SURROGATE } from "../formulas/spellings.js";
import { type Dialect, SOURCE } from "./dialect.js";
import { runningSum } from "./running-sum.js";
import { doubleLiteral, hasZone, quoted, type Sql, textLiteral } from "./syntax.js";

/** A longer list would become a join. */
const LONGEST_IN = 4;

const text = (value: string): Sql => textLiteral(value, "chr");

/** One cast of a text is planned far sooner than a list of many literals. */
function numbers(values: readonly number[], type: string): Sql {
  return `CAST('[${values.map((value) => (Number.isNaN(value) ? "NULL" : value)).join(",")}]' AS ${type}[])`;
}

export const duckdb: Dialect = {
  name: "DuckDB",
  mostColumns: Infinity,
  mostNesting: Infinity,
  nameKey: (name) =>
    name === "" || name.includes("\0") || LONE_SURROGATE.test(name) ? undefined : asciiLower(name),
  canHold: (value) => !LONE_SURROGATE.test(value),

  text,
  number: doubleLiteral,
  boolean: String,
  double: "float8",
  fail: (message) => `error(${message})`,

  textOf: (cell) => `CAST(${cell} AS varchar)`,
  isText: (cell) => `(typeof(${cell}) = 'VARCHAR' OR typeof(${cell}) LIKE 'ENUM%')`,
  parseNumber: (own) => `TRY_CAST(${own} AS float8)`,
  parseDate: (own) =>
    `floor(CASE WHEN ${hasZone(own)} THEN epoch_us(TRY_CAST(${own} AS timestamptz)) ` +
    `ELSE epoch_us(TRY_CAST(${own} AS timestamp)) END / 1000 + 0.5)`,
  lower: (own) => `lower(${own})`,
  character: "chr",
  position: "strpos",
  greatest: "greatest",

  among(value, list) {
    if (typeof list[0] !== "number")
      return `list_contains([${list.map((own) => text(own as string)).join(", ")}], ${value})`;
    return list.length > LONGEST_IN
      ? `list_contains(${numbers(list as number[], "integer")}, ${value})`
      : `${value} IN (${list.join(", ")})`;
  },
  lookUp: (key, entries) =>
    `${numbers([...entries.values()], "integer")}[list_position([${Array.from(entries.keys(), text).join(", ")}], ${key})]`,
  element: (values, index) => `${numbers(values, "float8")}[CAST(${index} AS integer) + 1]`,

  leaf: doubleLiteral,
  addLeaves: runningSum,

  // A lateral join would be planned as a join on all the columns, so each step passes on the table's instead.
  select(steps, table, results) {
    const plan = steps.plan(results.map(({ value }) => value));
    const from = (step: number): string =>
      `FROM ${step > 0 ? `${steps.prefix}step_${step}` : table} AS ${SOURCE}`;
    const rest = (step: number, kept: readonly string[] = []): string => {
      const dropped = (plan[step - 1]?.columns ?? []).filter((name) => !kept.includes(name));
      return dropped.length > 0 ? `* EXCLUDE (${dropped.join(", ")})` : "*";
    };
    const queries = plan.map(
      ({ defined, carried }, step) =>
        `${steps.prefix}step_${step + 1} AS (SELECT ${[rest(step, carried), ...defined].join(",\n  ")}\n${from(step)})`,
    );
    const columns = results.map(
      ({ name, value }) => `${steps.write(value)} AS ${quoted(name, '"')}`,
    );
    return `SELECT * FROM (\nWITH ${queries.join(",\n")}\nSELECT ${[rest(plan.length), ...columns].join(",\n  ")}\n${from(plan.length)}\n)`;
  },
};
