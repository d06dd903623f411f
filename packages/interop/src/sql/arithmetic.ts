import { type Arithmetic, clamp } from "../formulas/arithmetic.js";
import type { Dialect } from "./dialect.js";
import type { Steps } from "./steps.js";
import { caseOf, chunks, type Sql, search, to24Bits } from "./syntax.js";

/** Below this, float32 has fewer than 24 bits. Adding the other leaves a float64 just those. */
const LEAST_NORMAL = 2 ** -126;
const SUBNORMAL_SHIFT = 1.5 * 2 ** (52 - 149);
/** Beyond it, `exp` is an error in PostgreSQL. */
const LARGEST_EXPONENT = 700;
const TERMS_IN_A_STEP = 100;
/** Beyond any finite feature. */
const INFINITE = 1e300;

/** A term is an expression. Each that an operation needs twice becomes a variable, and so does each call, which keeps them shallow. */
export function sqlArithmetic(dialect: Dialect, steps: Steps): Arithmetic<Sql> {
  const sql = (term: Sql | number): Sql =>
    typeof term === "number" ? literal(dialect, term) : steps.known(term);
  const kept = (term: Sql | number): Sql =>
    typeof term === "number" ? sql(term) : steps.keep(term);
  const math: Arithmetic<Sql> = {
    apply: (a, operator, b) =>
      `(${sql(a)} ${operator} ${operator === "/" && typeof b !== "number" ? `NULLIF(${sql(b)}, 0)` : sql(b)})`,
    call(name, term) {
      const safe = name === "exp" ? clamp(math, term, -LARGEST_EXPONENT, LARGEST_EXPONENT) : term;
      return kept(`${name}(${name === "abs" ? kept(safe) : safe})`);
    },
    when(a, comparison, b, then, otherwise) {
      const [left, right] = [kept(a), kept(b)];
      return caseOf([[`${left} ${comparison} ${right}`, sql(then)]], sql(otherwise));
    },
    ifMissing: (term, fallback) => `COALESCE(${sql(term)}, ${sql(fallback)})`,
    float32(term) {
      const [x, shift] = [kept(term), sql(SUBNORMAL_SHIFT)];
      return kept(
        caseOf([[`abs(${x}) < ${sql(LEAST_NORMAL)}`, `${x} + ${shift} - ${shift}`]], to24Bits(x)),
      );
    },
    sum: (start, terms) =>
      chunks(terms, TERMS_IN_A_STEP).reduce(
        (before, own) => kept([before, ...own].join(" + ")),
        sql(start),
      ),
    element: (values, index) => kept(dialect.element(values, kept(index))),
    indexOf(keys, key) {
      const entries = new Map(keys.map((own, index) => [String(own), index]));
      const text = kept(`CAST(CAST(${key} AS bigint) AS text)`);
      return kept(`COALESCE(${lookUp(dialect, text, entries)}, ${keys.length})`);
    },
    rank(bounds, term) {
      const ranks = Array.from({ length: bounds.length + 1 }, (_, rank) => String(rank));
      return kept(search(kept(math.ifMissing(term, -Infinity)), bounds.map(sql), ranks));
    },
  };
  return math;
}

export function literal(dialect: Dialect, value: number): Sql {
  if (Number.isNaN(value)) return `CAST(NULL AS ${dialect.double})`;
  return dialect.number(Number.isFinite(value) ? value : Math.sign(value) * INFINITE);
}

const MOST_BRANCHES = 32;

/** The whole number that goes with a text, or NULL. */
export function lookUp(dialect: Dialect, key: Sql, entries: ReadonlyMap<string, number>): Sql {
  if (entries.size > MOST_BRANCHES) return dialect.lookUp(key, entries);
  if (entries.size === 0) return "CAST(NULL AS integer)";
  const branches = Array.from(
    entries,
    ([text, value]) => `WHEN ${dialect.text(text)} THEN ${value}`,
  );
  return `CASE ${key} ${branches.join(" ")} END`;
}
