import { asciiLower, LONE_SURROGATE } from "../formulas/spellings.js";
import { type Dialect, SOURCE } from "./dialect.js";
import {
  chunks,
  doubleLiteral,
  quoted,
  type Sql,
  search,
  textLiteral,
  to24Bits,
} from "./syntax.js";

/** Before version 3.48, a function took at most 127. */
const MOST_ARGUMENTS = 100;
/** A longer list would be a table of its own, with memory of its own, at each of a forest's splits. */
const LONGEST_IN = 2;
const JULIAN_DAY_OF_1970 = 2_440_587.5;

const fenced = (select: string): string => `(${select} LIMIT -1 OFFSET 0)`;
const text = (value: string): Sql => textLiteral(value, "char");

export const sqlite: Dialect = {
  name: "SQLite",
  mostColumns: 2000,
  // Before version 3.46 the parser's stack holds 100 symbols, and each CASE takes up to six. This leaves some for a query around it.
  mostNesting: 5,
  nameKey: (name) =>
    name.includes("\0") || LONE_SURROGATE.test(name) ? undefined : asciiLower(name),
  canHold: (value) => !LONE_SURROGATE.test(value),

  text,
  number: doubleLiteral,
  boolean: (value) => String(+value),
  double: "REAL",
  // Outside a trigger, nothing else raises an error with a text of one's own.
  fail: (message) => `json_extract('{}', ${message})`,

  // Unlike a cast, this drops the column's collation.
  textOf: (cell) => `(${cell} || '')`,
  isText: (cell) => `typeof(${cell}) = 'text'`,
  // A cast reads any text, but a comparison takes it for a number only if all of it is one.
  parseNumber: (own, cell) =>
    `CASE ${cell ? `WHEN typeof(${cell}) IN ('integer', 'real') THEN CAST(${cell} AS REAL) ` : ""}` +
    `WHEN CAST(${own} AS REAL) = ${own} THEN CAST(${own} AS REAL) END`,
  parseDate: (own) => `round((julianday(${own}) - ${JULIAN_DAY_OF_1970}) * 86400000)`,
  lower: (own) => `lower(${own})`,
  character: "char",
  position: "instr",
  greatest: "max",

  among(value, list) {
    if (list.length > LONGEST_IN && typeof list[0] === "number")
      return `instr(' ${list.join(" ")} ', ' ' || ${value} || ' ')`;
    return `${value} IN (${list.map((own) => (typeof own === "number" ? own : text(own))).join(", ")})`;
  },

  // Rows of VALUES are searched one by one, so they are divided by their last character.
  lookUp(key, entries) {
    const groups = new Map<string, Sql[]>();
    for (const [own, value] of entries) {
      const last = [...own.split("\0")[0]].at(-1) ?? "";
      if (!groups.has(last)) groups.set(last, []);
      groups.get(last)?.push(`(${text(own)}, ${value})`);
    }
    const branches = Array.from(
      groups,
      ([last, rows]) =>
        `WHEN ${text(last)} THEN (SELECT column2 FROM (VALUES ${rows.join(", ")}) WHERE column1 = ${key})`,
    );
    return `CASE substr(${key}, -1) ${branches.join(" ")} END`;
  },

  // A blob, unlike a text, is cut without counting its characters.
  element(values, index) {
    const texts = values.map((value) => (Number.isNaN(value) ? "" : String(value)));
    const width = 1 + texts.reduce((most, { length }) => Math.max(most, length), 0);
    const all = texts.map((own) => own.padEnd(width)).join("");
    const entry = `CAST(substr(CAST('${all}' AS BLOB), ${index} * ${width} + 1, ${width}) AS TEXT)`;
    return `CAST(${texts.includes("") ? `NULLIF(rtrim(${entry}), '')` : entry} AS REAL)`;
  },

  leaf: String,

  // There is no float32 type, and rounding needs a variable, so a recursive query takes one tree at a time.
  addLeaves(steps, start, trees, precision) {
    if (trees.length === 0) return start;
    const [sums, count, sum] = ["sums", "trees", "sum"].map((name) => steps.prefix + name);
    const rounded = precision === "float32" ? to24Bits(sum) : sum;
    const leaf = search(
      count,
      trees.map((_, i) => String(i + 1)),
      trees.map((tree) => `\n    ${tree}`),
    );
    return steps.keep(
      `(WITH RECURSIVE ${sums}(${count}, ${sum}) AS (SELECT 0, ${start} UNION ALL ` +
        `SELECT ${count} + 1, ${rounded} + ${leaf}\n  FROM ${sums} WHERE ${count} < ${trees.length}) ` +
        `SELECT ${rounded} FROM ${sums} WHERE ${count} = ${trees.length})`,
    );
  },

  // There is no lateral join, so several results leave their subquery as JSON.
  select(steps, table, results) {
    const names = results.map(({ name }) => quoted(name, '"'));
    const values = results.map(({ value }) => value);
    if (results.length === 1)
      return `SELECT ${SOURCE}.*, (\n${steps.subquery(values, fenced)}\n) AS ${names[0]}\nFROM ${table} AS ${SOURCE}`;
    const array = (items: readonly Sql[]): Sql => `json_array(${items.join(", ")})`;
    const packed = array([array(chunks(values, MOST_ARGUMENTS).map(array))]);
    const columns = names.map(
      (name, i) =>
        `json_extract(results.value, '$[${Math.floor(i / MOST_ARGUMENTS)}][${i % MOST_ARGUMENTS}]') AS ${name}`,
    );
    return (
      `SELECT ${SOURCE}.*,\n  ${columns.join(",\n  ")}\n` +
      `FROM ${table} AS ${SOURCE} CROSS JOIN json_each((\n${steps.subquery([packed], fenced)}\n)) AS results`
    );
  },
};
