// Thresholds and intervals, as formulas of the margins.
import { type Interval, type Model, outputFromMargins } from "@gbt/model";
import { type Arithmetic, FLOAT32_OVERFLOW } from "./arithmetic.js";

/**
 * Of two classes, the index of the predicted one. It is found by comparing margins, so a row whose
 * probability is the threshold itself does not depend on the language's `exp`.
 */
export function eitherClass<Term>(
  { apply, when }: Arithmetic<Term>,
  model: Model,
  [first, second]: readonly Term[],
): Term {
  const Margins = model.rules.sums === "float32" ? Float32Array : Float64Array;
  const isSecond = (lead: number): boolean =>
    outputFromMargins(model, "class", Margins.from([0, lead].slice(-model.outputs)))[0] === 1;
  let [low, high] = [-FLOAT32_OVERFLOW, FLOAT32_OVERFLOW];
  for (let middle = 0; low < middle && middle < high; middle = (low + high) / 2) {
    if (isSecond(middle)) high = middle;
    else low = middle;
  }
  const lead = second === undefined ? first : apply(second, "-", first);
  // No engine need read a subnormal number.
  return Math.abs(high) < 2 ** -1000 ? when(0, "<", lead, 1, 0) : when(lead, "<", high, 0, 1);
}

/** The lower and upper bounds of a prediction. `logSpread` is the sum of the interval's trees. */
export function bounds<Term>(
  { apply, call, element, rank, when }: Arithmetic<Term>,
  { bands }: Interval,
  value: Term,
  logSpread: Term,
): [Term, Term] {
  const band = rank(
    bands.slice(1).map(([from]) => from),
    value,
  );
  const [lower, upper, least] = [1, 2, 3].map((field) =>
    element(
      bands.map((own) => own[field]),
      band,
    ),
  );
  const [low, high] = [lower, upper].map((distance) =>
    apply(value, "+", apply(call("exp", logSpread), "*", distance)),
  );
  const floor = when(value, "<", least, value, least);
  return [when(low, "<", floor, floor, low), high];
}
