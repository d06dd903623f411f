/** Shorter decimals are found too, as six digits with trailing zeros. Nine always suffice. */
const FEWEST_DIGITS = 6;
const MOST_DIGITS = 9;
/** Sizes that reach those digits when multiplied by a power of ten that a float64 holds exactly. */
const SCALABLE = { least: 1e-13, beyond: 1e6 };
const LEAST_OF_SIX_DIGITS = 1e5;
/** A product this near to a half may have been rounded across it. */
const NEAR_TIE = 1e-6;

/** The shortest decimal that rounds back to the same float32: 0.1 for 0.10000000149011612. */
export function shortestFloat32(value: number): number {
  const exact = Math.fround(value);
  if (exact === 0) return 0;
  const size = Math.abs(exact);
  if (!(size >= SCALABLE.least && size < SCALABLE.beyond)) return throughText(exact);
  let scale = 1;
  while (size * scale < LEAST_OF_SIX_DIGITS) scale *= 10;
  for (let digits = FEWEST_DIGITS; digits <= MOST_DIGITS; digits++, scale *= 10) {
    const whole = Math.round(size * scale);
    if (Math.abs(whole - size * scale) > 0.5 - NEAR_TIE) break;
    // Both numbers are exact, so their quotient is what parsing the decimal would give.
    if (Math.fround(whole / scale) === size) return (Math.sign(exact) * whole) / scale;
  }
  return throughText(exact);
}

/** The same for any number, in ten times as long. */
function throughText(exact: number): number {
  for (let digits = FEWEST_DIGITS; digits <= MOST_DIGITS; digits++) {
    const decimal = Number(exact.toPrecision(digits));
    if (Math.fround(decimal) === exact) return decimal;
  }
  return exact;
}
