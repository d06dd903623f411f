import { ENTRY_BYTES } from "../src/layout";
import { bar, leastHess, offer, totalGrad, totalHess, unitLambda } from "./best-split";

/** The sums of the bins that `nextCandidate` has passed. */
let passedGrad: i64 = 0;
let passedHess: i64 = 0;

/**
 * Tries every cut of a numeric feature, in XGBoost's order: ascending with missing values on the
 * right; then, if the node has any, descending with them on the left.
 */
export function searchNumeric(feature: usize, entries: usize, bins: usize): void {
  const missing = entries + bins * ENTRY_BYTES;
  passedGrad = 0;
  passedHess = 0;
  let entry = nextCandidate(entries, missing, ENTRY_BYTES);
  while (entry !== missing) {
    offer(feature, passedGrad, passedHess, false, (entry - entries) / ENTRY_BYTES + 1);
    entry = nextCandidate(entry + ENTRY_BYTES, missing, ENTRY_BYTES);
  }
  if (!v128.any_true(v128.load(missing))) return;

  const before = entries - ENTRY_BYTES;
  passedGrad = 0;
  passedHess = 0;
  entry = nextCandidate(missing - ENTRY_BYTES, before, -ENTRY_BYTES);
  while (entry !== before) {
    offer(feature, totalGrad - passedGrad, totalHess - passedHess, true, (entry - entries) / ENTRY_BYTES);
    entry = nextCandidate(entry - ENTRY_BYTES, before, -ENTRY_BYTES);
  }
}

/** Passes bins until a cut after one may reach the bar, and returns its entry. Needs no division. */
function nextCandidate(first: usize, end: usize, step: i32): usize {
  const least = leastHess;
  const lambda = unitLambda;
  const needed = bar;
  let grad = passedGrad;
  let hess = passedHess;
  let otherGrad = totalGrad - grad;
  let otherHess = totalHess - hess;
  let entry = first;
  for (; entry !== end; entry += step) {
    const binGrad = load<i64>(entry);
    const binHess = load<i64>(entry, 8);
    grad += binGrad;
    hess += binHess;
    otherGrad -= binGrad;
    otherHess -= binHess;
    if (hess < least || otherHess < least) continue;
    const g = f64(grad);
    const h = f64(hess) + lambda;
    const otherG = f64(otherGrad);
    const otherH = f64(otherHess) + lambda;
    // An empty bin repeats the last candidate, and the first of equals wins.
    if (g * g * otherH + otherG * otherG * h >= needed * h * otherH && (binGrad | binHess) !== 0) break;
  }
  passedGrad = grad;
  passedHess = hess;
  return entry;
}
