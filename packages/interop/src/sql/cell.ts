import { type Feature, show } from "@gbt/core";
import { type Dialect, SOURCE } from "./dialect.js";
import type { Steps } from "./steps.js";
import { quoted, type Sql } from "./syntax.js";

/** What JavaScript's `trim` takes off. */
const SPACES = [
  9,
  10,
  11,
  12,
  13,
  32,
  0xa0,
  0x1680,
  0x2028,
  0x2029,
  0x202f,
  0x205f,
  0x3000,
  0xfeff,
  ...Array.from({ length: 11 }, (_, i) => 0x2000 + i),
];

/** One column of the user's table, whose type is not known when the query is written. */
export class Cell {
  readonly dialect: Dialect;
  readonly steps: Steps;
  readonly feature: Feature;
  /** The words that were declared to mean "missing". */
  readonly missing: readonly string[];
  readonly value: Sql;
  readonly text: Sql;

  constructor(dialect: Dialect, steps: Steps, feature: Feature, missing: readonly string[]) {
    this.dialect = dialect;
    this.steps = steps;
    this.feature = feature;
    this.missing = missing;
    // Unqualified, a name that the table lacks would be a text in SQLite.
    this.value = `${SOURCE}.${quoted(feature.name, '"')}`;
    this.text = dialect.textOf(this.value);
  }

  trim(text: Sql): Sql {
    const spaces = SPACES.map((code) => `${this.dialect.character}(${code})`).join(" || ");
    return `trim(${text}, ${this.steps.keep(spaces)})`;
  }

  replace(text: Sql, from: string, to: string): Sql {
    return `replace(${text}, ${this.dialect.text(from)}, ${this.dialect.text(to)})`;
  }

  /** Stops the query, as the model refuses such a row. */
  refuse(expected: string): Sql {
    const { text, fail } = this.dialect;
    const [before, after] = [
      `Column ${show(this.feature.name)} is `,
      `, but the model needs ${expected} there.`,
    ];
    return fail(`${text(before)} || COALESCE(${this.text}, 'NULL') || ${text(after)}`);
  }
}
