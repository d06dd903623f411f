import type { ColumnLimit, Steps } from "./steps.js";
import type { Sql } from "./syntax.js";

export type Precision = "float32" | "float64";

/** The alias of the user's table, in every step. */
export const SOURCE = "source";

/** A column of the result. */
export interface Result {
  readonly name: string;
  readonly value: Sql;
}

/** All in which the engines differ. A function may repeat its arguments, so give it variables. */
export interface Dialect extends ColumnLimit {
  /** How many CASEs a tree may nest. */
  readonly mostNesting: number;
  /** What two names have in common if the engine takes them for one. Nothing, if it cannot have the name. */
  nameKey(name: string): string | undefined;
  canHold(text: string): boolean;

  text(value: string): Sql;
  /** A finite float64. */
  number(value: number): Sql;
  boolean(value: boolean): Sql;
  /** The name of the float64 type. */
  readonly double: string;
  /** Stops the query with the text as its error. */
  fail(message: Sql): Sql;

  /** Any cell as text, with dates as ISO 8601 writes them. */
  textOf(cell: Sql): Sql;
  isText(cell: Sql): Sql;
  /** Of a cell that is a number, and its text; or of a text that spells one. Otherwise NULL. */
  parseNumber(text: Sql, cell?: Sql): Sql;
  /** Milliseconds since 1970, of a text in upper case that starts with an ISO date. UTC, unless it has a zone. */
  parseDate(text: Sql): Sql;
  /** Of the letters A to Z at least. */
  lower(text: Sql): Sql;
  /** The function that gives the character of a code point. */
  readonly character: string;
  /** The function that gives a text's place in another from 1, or 0. */
  readonly position: string;
  /** The function that gives the largest of its arguments. */
  readonly greatest: string;

  /** Whether a whole number or a text is in the list. */
  among(value: Sql, list: readonly (number | string)[]): Sql;
  /** The whole number that goes with a text, or NULL. For many entries. */
  lookUp(key: Sql, entries: ReadonlyMap<string, number>): Sql;
  /** From 0. A NaN is NULL. */
  element(values: readonly number[], index: Sql): Sql;

  /** A leaf's value, for `addLeaves`. */
  leaf(value: number, precision: Precision): Sql;
  /** Adds in order, and rounds after each tree as the model does. Gives a float64. */
  addLeaves(steps: Steps, start: Sql, trees: readonly Sql[], precision: Precision): Sql;
  /** The table's columns, and then the results. */
  select(steps: Steps, table: Sql, results: readonly Result[]): string;
}
