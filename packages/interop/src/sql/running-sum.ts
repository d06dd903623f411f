import type { Precision } from "./dialect.js";
import type { Steps } from "./steps.js";
import { chunks, type Sql } from "./syntax.js";

/** A sum is as deep as it is long, and DuckDB allows a depth of 1,000. */
const TREES_IN_A_STEP = 100;

export const FLOAT_TYPES: Readonly<Record<Precision, string>> = {
  float32: "float4",
  float64: "float8",
};

/** `addLeaves` for engines that have a float32 type. */
export function runningSum(
  steps: Steps,
  start: Sql,
  trees: readonly Sql[],
  precision: Precision,
): Sql {
  const cast = (sql: Sql): Sql => `CAST(${sql} AS ${FLOAT_TYPES[precision]})`;
  const sum = chunks(trees, TREES_IN_A_STEP).reduce(
    // DuckDB looks for common subexpressions, in time quadratic in a sum's length, but not within a CASE.
    (before, own) =>
      steps.keep(
        `CASE WHEN ${before} IS NOT NULL THEN ${[before, ...own.map(cast)].join("\n    + ")} END`,
      ),
    steps.keep(cast(start)),
  );
  return steps.keep(`CAST(${sum} AS float8)`);
}
