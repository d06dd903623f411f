/** Steps start at 2⁻¹² and go up in powers of two, so that x ± step is exact for a float32 x. */
const FIRST_STEP = 1 / 4096;
const GROWTH = 4;
/** Differences this far above their values' rounding have eight good digits, and five. */
const RESOLVED = { first: 1e-7, second: 1e-10 };

/**
 * The first and second derivatives of `f` at `x`, by central differences. Each takes the shortest
 * step that rounding does not swamp, as it does where the loss is huge, up to about 1/16 of `size`.
 */
export function differentiate(
  f: (x: number) => number,
  x: number,
  size: number,
): [first: number, second: number] {
  const centre = f(x);
  let first: number | undefined;
  for (let step = FIRST_STEP; ; step *= GROWTH) {
    const [before, after] = [f(x - step), f(x + step)];
    const slope = (after - before) / (2 * step);
    if (Math.abs(after - before) >= RESOLVED.first * Math.abs(centre)) first ??= slope;
    const secondDifference = before - centre + (after - centre);
    if (Math.abs(secondDifference) < RESOLVED.second * Math.abs(centre) && 16 * step < size)
      continue;
    return [first ?? slope, secondDifference / (step * step)];
  }
}
