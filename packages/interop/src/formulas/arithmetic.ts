// What a language must be able to say for the formulas in this folder to be written in it.

export type Operator = "+" | "-" | "*" | "/";

/**
 * A `Term` is a float64 for each row, or missing. Whatever is worked out from a missing term is
 * missing too, unless said otherwise. A plain number stands for a constant, and NaN for missing.
 */
export interface Arithmetic<Term> {
  /** A division by zero is missing, infinite or NaN. */
  apply(a: Term | number, operator: Operator, b: Term | number): Term;
  call(name: "abs" | "floor" | "exp" | "ln", term: Term): Term;
  /** Gives `otherwise` also where `a` or `b` is missing. */
  when(
    a: Term | number,
    comparison: "<" | "=",
    b: Term | number,
    then: Term | number,
    otherwise: Term | number,
  ): Term;
  ifMissing(term: Term, fallback: Term | number): Term;
  /** The nearest float32, of a term within that type's range. */
  float32(term: Term): Term;
  /** Adds in order. */
  sum(start: number, terms: readonly Term[]): Term;
  /** The index must be within the list. */
  element(values: readonly number[], index: Term): Term;
  /** Among distinct whole numbers. Their count, if the key is none of them. */
  indexOf(keys: readonly number[], key: Term): Term;
  /** How many of the ascending bounds are at most the term; none, if that is missing. */
  rank(bounds: readonly number[], term: Term): Term;
}

/** From here on, a number rounds to an infinite float32. */
export const FLOAT32_OVERFLOW = 2 ** 128 - 2 ** 103;

export function clamp<Term>(
  { when }: Arithmetic<Term>,
  term: Term,
  least: number,
  most: number,
): Term {
  return when(term, "<", least, least, when(most, "<", term, most, term));
}
