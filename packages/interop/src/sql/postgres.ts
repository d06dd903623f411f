import { shortestFloat32 } from "@gbt/core";
import { LONE_SURROGATE } from "../formulas/spellings.js";
import { type Dialect, SOURCE } from "./dialect.js";
import { FLOAT_TYPES, runningSum } from "./running-sum.js";
import { caseOf, hasZone, quoted, type Sql, textLiteral } from "./syntax.js";

/** A longer name is cut short. */
const NAME_BYTES = 63;
const NUMBER = "^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]+)?$";
/** No query can turn it off for itself, and whoever runs this one may not have the manual. */
const JIT_ADVICE = "/* Run SET jit = off first: compiling the trees takes longer than scoring. */";

const canHold = (value: string): boolean => !value.includes("\0") && !LONE_SURROGATE.test(value);

/** An inlined step would be copied once for each step after it. */
const fenced = (select: string): string => `MATERIALIZED (${select})`;

/** What a backslash means in a plain literal depends on a setting. */
function text(value: string): Sql {
  if (!value.includes("\\")) return textLiteral(value, "chr");
  return `E${quoted(value.replaceAll("\\", "\\\\").replaceAll("\r", "\\r"), "'")}`;
}

/** Plain SQL cannot raise an error, but a cast that fails shows its text. */
const fail = (message: Sql): Sql => `CAST(${message} AS float8)`;

/** Only text is a type that every column can be cast to, and a setting can make that drop a float's digits. */
function lostDigits(cell: Sql): [Sql, Sql] {
  const digits = "current_setting('extra_float_digits')";
  return [
    `pg_typeof(${cell}) IN ('float4', 'float8') AND CAST(${digits} AS integer) < 1`,
    fail(`'SET extra_float_digits = 1, not ' || ${digits}`),
  ];
}

export const postgres: Dialect = {
  name: "PostgreSQL",
  mostColumns: 1664,
  mostNesting: Infinity,
  nameKey(name) {
    if (name === "" || !canHold(name)) return undefined;
    return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(NAME_BYTES)).read);
  },
  canHold,

  text,
  number: (value) => `${value}::float8`,
  boolean: String,
  double: "float8",
  fail,

  // Unlike a cast, this does not depend on DateStyle.
  textOf: (cell) => `(to_json(${cell}) #>> '{}')`,
  isText: (cell) => `json_typeof(to_json(${cell})) = 'string'`,
  parseNumber: (own, cell) =>
    caseOf(
      [...(cell ? [lostDigits(cell)] : []), [`${own} ~ '${NUMBER}'`, `CAST(${own} AS float8)`]],
      "NULL",
    ),
  parseDate: (own) =>
    `floor(CAST(CASE WHEN ${hasZone(own)} THEN extract(epoch FROM CAST(${own} AS timestamptz)) ` +
    `ELSE extract(epoch FROM CAST(${own} AS timestamp)) END * 1000 + 0.5 AS float8))`,
  lower: (own) => `lower(${own} COLLATE "C")`,
  character: "chr",
  position: "strpos",
  greatest: "greatest",

  among: (value, list) =>
    typeof list[0] === "number"
      ? `${value} = ANY ('{${list.join(",")}}')`
      : `${value} IN (${list.map((own) => text(own as string)).join(", ")})`,
  lookUp: (key, entries) =>
    `CAST(${text(JSON.stringify(Object.fromEntries(entries)))}::jsonb ->> ${key} AS integer)`,
  element: (values, index) =>
    `('{${values.map((value) => (Number.isNaN(value) ? "NULL" : value)).join(",")}}'::float8[])[CAST(${index} AS integer) + 1]`,

  leaf: (value, precision) =>
    `'${precision === "float32" ? shortestFloat32(value) : value}'::${FLOAT_TYPES[precision]}`,
  addLeaves: runningSum,
  select(steps, table, results) {
    const columns = results.map(({ name, value }) => `${value} AS ${quoted(name, '"')}`);
    return (
      `SELECT ${SOURCE}.*, results.* ${JIT_ADVICE}\nFROM ${table} AS ${SOURCE} CROSS JOIN LATERAL (\n` +
      `${steps.subquery(columns, fenced)}\n) AS results`
    );
  },
};
