// The shaders' twins, in plain JavaScript.

export function widen(value, scale, isHessian) {
  const scaled = value * scale;
  if (isHessian && scaled > 0 && scaled < 1) return 1n;
  const below = Math.floor(scaled);
  const tie = scaled - below === 0.5;
  return BigInt(tie ? below + Math.abs(below % 2) : Math.round(scaled));
}

export function goesRight(code, { feature, rule, missingLeft }) {
  if (code === feature.bins) return !missingLeft;
  if (typeof rule === "number") return code >= rule;
  return rule.codes.includes(code) === (rule.side === "right");
}

/** One feature's entries for some rows, from their widened pairs. */
export function histogramOf(rows, codes, bins, wide) {
  const sums = new BigInt64Array(2 * (bins + 1));
  for (const row of rows) {
    sums[2 * codes[row]] += wide[2 * row];
    sums[2 * codes[row] + 1] += wide[2 * row + 1];
  }
  return sums;
}
