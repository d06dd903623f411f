// The plain twin of the kernels: no bins, no tiles, no subtraction and no pruning. Every candidate
// is summed from the rows, in BigInt, and scored with XGBoost's float32 roundings.
const { fround } = Math;

function roundHalfEven(x) {
  const nearest = Math.round(x);
  return Math.abs(x % 1) === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

export function goesLeft({ rule, missingLeft }, value) {
  if (Number.isNaN(value)) return missingLeft;
  return typeof rule === "number"
    ? value < rule
    : rule.codes.includes(value) === (rule.side === "left");
}

export function plainSearch({ columns, binnings, gradients, regularisation, settings, minGain }) {
  const { pairs, gradScale, hessScale } = gradients;
  const { lambda, alpha, maxDeltaStep, minChildWeight } = regularisation;
  const integers = Array.from({ length: pairs.length / 2 }, (_, row) => {
    const hess = pairs[2 * row + 1] * hessScale;
    return [pairs[2 * row] * gradScale, hess > 0 ? Math.max(1, hess) : hess].map((x) =>
      BigInt(roundHalfEven(x)),
    );
  });
  const add = (a, b) => [a[0] + b[0], a[1] + b[1]];
  const sum = (rows) => rows.reduce((total, row) => add(total, integers[row]), [0n, 0n]);
  const real = ([grad, hess]) => ({
    grad: Number(grad) / gradScale,
    hess: Number(hess) / hessScale,
  });

  function weight({ grad, hess }) {
    const w =
      hess > 0 ? (-Math.sign(grad) * Math.max(0, Math.abs(grad) - alpha)) / (hess + lambda) : 0;
    return fround(maxDeltaStep ? Math.max(-maxDeltaStep, Math.min(maxDeltaStep, w)) : w);
  }

  function score(side) {
    const w = weight(side);
    return fround(
      -(2 * side.grad * w + (side.hess + lambda) * fround(w * w) + 2 * alpha * Math.abs(w)),
    );
  }

  function candidates(feature, sums) {
    const { cuts, bins } = binnings[feature];
    if (cuts) {
      const descending = sums.get(NaN)?.some(Boolean)
        ? [-Infinity, ...cuts.slice(0, -1)].reverse()
        : [];
      return [
        ...[...cuts].map((rule) => ({ rule, missingLeft: false })),
        ...descending.map((rule) => ({ rule, missingLeft: true })),
      ];
    }
    const codes = [...Array(bins).keys()];
    const listing = (side, listed, missingLeft) => ({
      rule: { side, codes: listed.toSorted((a, b) => a - b) },
      missingLeft,
    });
    if (bins < settings.maxCatToOnehot)
      return codes.flatMap((code) => [true, false].map((left) => listing("right", [code], left)));
    const weights = codes.map((code) => weight(real(sums.get(code) ?? [0n, 0n])));
    const order = codes.toSorted((a, b) => weights[a] - weights[b]);
    const counts = codes.slice(1, settings.maxCatThreshold);
    return [
      ...counts.map((n) => listing("right", order.slice(0, n), true)),
      ...counts.map((n) => listing("left", order.slice(-n), false)),
    ];
  }

  function bestSplit(rows, features) {
    const total = sum(rows);
    let best = null;
    for (const feature of features) {
      const sums = new Map();
      for (const row of rows)
        sums.set(
          columns[feature][row],
          add(sums.get(columns[feature][row]) ?? [0n, 0n], integers[row]),
        );
      for (const candidate of candidates(feature, sums)) {
        let onLeft = [0n, 0n];
        for (const [value, part] of sums)
          if (goesLeft(candidate, value)) onLeft = add(onLeft, part);
        const [left, right] = [onLeft, [total[0] - onLeft[0], total[1] - onLeft[1]]].map(real);
        if ([left, right].some(({ hess }) => hess <= 0 || hess < minChildWeight)) continue;
        const gain = fround(fround(score(left) + score(right)) - score(real(total)));
        if (gain > (best?.gain ?? minGain)) best = { feature, ...candidate, gain, left, right };
      }
    }
    return best;
  }

  return { total: (rows) => real(sum(rows)), bestSplit };
}
