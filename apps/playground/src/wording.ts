/** Below this, a number is easier to read with an exponent. */
const SMALL = 1e-4;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** To four digits, or to the unit. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size > 0 && size < SMALL) return Number(value.toPrecision(4)).toExponential();
  return value.toLocaleString(
    "en",
    size < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 },
  );
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
