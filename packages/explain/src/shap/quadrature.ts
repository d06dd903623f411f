const NEWTON_STEPS = 8;

/** Gauss–Legendre points on [0, 1], and their weights. n of them integrate polynomials below degree 2n exactly. */
export function gaussLegendre(n: number): { point: number; weight: number }[] {
  return Array.from({ length: n }, (_, i) => {
    let x = Math.cos((Math.PI * (i + 0.75)) / (n + 0.5));
    let slope = 0;
    for (let step = 0; step < NEWTON_STEPS; step++) {
      let [lower, value] = [1, x];
      for (let degree = 2; degree <= n; degree++)
        [lower, value] = [value, ((2 * degree - 1) * x * value - (degree - 1) * lower) / degree];
      slope = (n * (x * value - lower)) / (x * x - 1);
      x -= value / slope;
    }
    return { point: (1 - x) / 2, weight: 1 / ((1 - x * x) * slope * slope) };
  });
}
