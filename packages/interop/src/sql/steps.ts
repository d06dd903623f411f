// SQL has no variables, so a value that is used twice becomes a column of one step, which later steps read.
import { GbtError } from "@gbt/core";
import type { Sql } from "./syntax.js";

/** Until the query is written, a variable is its number between two NULs, which no literal or name holds. */
const VARIABLE = /\0(\d+)\0/g;
const IS_VARIABLE = /^\0\d+\0$/;

export interface ColumnLimit {
  /** The engine's, for a message. */
  readonly name: string;
  readonly mostColumns: number;
}

interface Variable {
  readonly sql: Sql;
  readonly reads: readonly number[];
  /** From 0: the first after all that it reads. */
  readonly step: number;
}

export interface Step {
  /** The variables that it defines, each as "expression AS name". */
  readonly defined: string[];
  /** The names of those from earlier steps that later ones need. */
  readonly carried: string[];
  /** The names of both. */
  readonly columns: string[];
}

function variablesIn(sql: Sql): number[] {
  return [...new Set(Array.from(sql.matchAll(VARIABLE), ([, id]) => +id))];
}

export class Steps {
  readonly #variables: Variable[] = [];
  readonly #ids = new Map<Sql, number>();
  readonly #limit: ColumnLimit;
  /** Starts the name of every variable and step. */
  readonly prefix: string;

  constructor(limit: ColumnLimit, prefix: string) {
    this.#limit = limit;
    this.prefix = prefix;
  }

  /** A variable for the expression, which is then worked out once for each row. */
  keep(sql: Sql): Sql {
    if (IS_VARIABLE.test(sql)) return sql;
    if (!this.#ids.has(sql)) {
      const reads = variablesIn(sql);
      const step = reads.reduce((first, id) => Math.max(first, this.#variables[id].step + 1), 0);
      this.#ids.set(sql, this.#variables.push({ sql, reads, step }) - 1);
    }
    return `\0${this.#ids.get(sql)}\0`;
  }

  /** The expression's variable if it has one, and otherwise the expression. */
  known(sql: Sql): Sql {
    return this.#ids.has(sql) ? this.keep(sql) : sql;
  }

  /** The expression, with its variables' names. */
  write(sql: Sql): string {
    return sql.replace(VARIABLE, (_, id) => this.prefix + id);
  }

  /** The steps that these expressions need. There is at least one. */
  plan(results: readonly Sql[]): Step[] {
    const variables = this.#variables;
    const wanted = results.flatMap(variablesIn);
    const count = wanted.reduce((most, id) => Math.max(most, variables[id].step + 1), 1);
    const lastReader = variables.map(() => -1);
    for (const id of wanted) lastReader[id] = count;
    for (let id = variables.length - 1; id >= 0; id--)
      for (const read of lastReader[id] < 0 ? [] : variables[id].reads)
        lastReader[read] = Math.max(lastReader[read], variables[id].step);

    const steps = Array.from(
      { length: count },
      (): Step => ({ defined: [], carried: [], columns: [] }),
    );
    variables.forEach(({ sql, step }, id) => {
      if (lastReader[id] < 0) return;
      steps[step].defined.push(`${this.write(sql)} AS ${this.prefix}${id}`);
      for (let next = step; next < lastReader[id]; next++) {
        steps[next].columns.push(this.prefix + id);
        if (next > step) steps[next].carried.push(this.prefix + id);
      }
    });
    for (const { columns } of steps)
      checkColumns(this.#limit, columns.length, "Train on fewer columns");
    return steps;
  }

  /**
   * A query of one row that gives the results, and reads the table's row from the query around it.
   * `fenced` encloses a step, so that the engine does not copy its expressions into the next.
   */
  subquery(results: readonly Sql[], fenced: (select: string) => string): string {
    const nameOf = (step: number): string => `${this.prefix}step_${step + 1}`;
    const steps = this.plan(results).map(({ defined, carried }, step) => {
      const columns = [carried.join(", "), ...defined].filter(Boolean).join(",\n  ") || "0";
      const from = step > 0 ? `\nFROM ${nameOf(step - 1)}` : "";
      return `${nameOf(step)} AS ${fenced(`SELECT\n  ${columns}${from}`)}`;
    });
    const columns = results.map((sql) => this.write(sql)).join(",\n  ");
    return `WITH ${steps.join(",\n")}\nSELECT\n  ${columns}\nFROM ${nameOf(steps.length - 1)}`;
  }
}

export function checkColumns(
  { name, mostColumns }: ColumnLimit,
  columns: number,
  remedy: string,
): void {
  if (columns <= mostColumns) return;
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `This model's query would need ${columns} columns, and ${name} allows ${mostColumns}. ${remedy}, or export for DuckDB.`,
  );
}
