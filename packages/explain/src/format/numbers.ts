// How numbers, counts and shares are written.

export function rounded(value: number, digits = 4): string {
  return String(Number(value.toPrecision(digits)));
}

/** With commas from five digits on, so that a year has none. */
export function numberText(value: number, digits = 15): string {
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-4 || size >= 1e15)
      ? Number(value.toPrecision(digits)).toExponential()
      : size >= 1e4
        ? rounded(value, digits).replace(/^-?\d+/, (whole) =>
            whole.replace(/\B(?=(\d{3})+$)/g, ","),
          )
        : rounded(value, digits);
  return Number.isFinite(value) ? text.replace(/^-/, "−") : String(value);
}

/** A count, or a sum of weights. */
export function grouped(count: number): string {
  return count < 100 ? numberText(count, 3) : Math.round(count).toLocaleString("en");
}

/** "1 row", "12,000 rows". */
export function countText(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** To a tenth of a point, but never rounded to none or all. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return share < 1 && share >= 0.9995 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}
