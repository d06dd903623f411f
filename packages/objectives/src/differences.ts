/** Steps start at 2⁻¹² and go up in powers of two, so that x ± step is exact for a float32 x. */
const FIRST_STEP = 1 / 4096;
const GROWTH = 4;
/** A second difference this far above its values' rounding has five good digits. */
const RESOLVED = 1e-10;

/**
 * The first and second derivatives of `f` at `x`, by central differences. The step grows while
 * rounding would swamp the second, as it does where the loss is huge, up to 1/16 of `size`.
 */
export function differentiate(
  f: (x: number) => number,
  x: number,
  size: number,
): [first: number, second: number] {
  const centre = f(x);
  for (let step = FIRST_STEP; ; step *= GROWTH) {
    const [before, after] = [f(x - step), f(x + step)];
    const bend = before - centre + (after - centre);
    if (Math.abs(bend) < RESOLVED * Math.abs(centre) && 16 * step < size) continue;
    return [(after - before) / (2 * step), bend / (step * step)];
  }
}
