// The rule for weighted quantiles. Values are taken in order, and a bin closes once it holds its
// quota: the weight not yet in a closed bin, shared among the bins that are left. A bin never closes
// early, so quotas never grow, and no bin has more than 1/bins of the total before its last value.

/** A bin that opens at running weight `passed` closes at this one. The last never does. */
// @inline
export function closingWeight(passed: i64, total: i64, binsLeft: usize): i64 {
  if (binsLeft <= 1) return i64.MAX_VALUE;
  return passed + max<i64>(1, (total - passed + i64(binsLeft) - 1) / i64(binsLeft));
}
