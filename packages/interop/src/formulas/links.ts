// The links that need more than one operation.
import type { Arithmetic } from "./arithmetic.js";

/** Keeps each expectile above the one before. */
const EXPECTILE_GAP = Math.fround(1e-6);

/** Runtimes' own sigmoids are approximations, which lose a small probability. */
export function logistic<Term>({ apply, call }: Arithmetic<Term>, margin: Term): Term {
  return apply(1, "/", apply(call("exp", apply(0, "-", margin)), "+", 1));
}

export function expectiles<Term>(
  { apply, call, when }: Arithmetic<Term>,
  [first, ...rest]: readonly Term[],
): Term[] {
  const values = [first];
  for (const margin of rest) {
    const curve = call("ln", apply(call("exp", apply(0, "-", call("abs", margin))), "+", 1));
    const softplus = apply(when(margin, "<", 0, 0, margin), "+", curve);
    values.push(apply(apply(values[values.length - 1], "+", EXPECTILE_GAP), "+", softplus));
  }
  return values;
}
