// Numbers of few digits keep a file short.

/** Up to here a power of ten is exact, so a quotient by it is the number nearest to its decimal. */
const LARGEST_SCALE = 1e22;

/** Rounds to as many digits as `least` has, which is a power of ten. Whole numbers keep theirs. */
export function withDigitsOf(least: number, value: number): number {
  let scale = 1;
  while (Math.abs(value) * scale < least && scale <= LARGEST_SCALE && value !== 0) scale *= 10;
  return scale > LARGEST_SCALE ? value : Math.round(value * scale) / scale + 0;
}

export function shortened(value: number): number {
  return withDigitsOf(10_000, value);
}
