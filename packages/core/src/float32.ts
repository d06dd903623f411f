/** The shortest decimal that rounds back to the same float32: 0.1 for 0.10000000149011612. */
export function shortestFloat32(value: number): number {
  const exact = Math.fround(value);
  // Shorter decimals are found too, as six digits with trailing zeros. Nine always suffice.
  for (let digits = 6; digits <= 9; digits++) {
    const decimal = Number(exact.toPrecision(digits));
    if (Math.fround(decimal) === exact) return decimal;
  }
  return exact;
}
