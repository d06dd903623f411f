import { shortestFloat32 } from "@gbt/core";

/** An array that XGBoost reads as floats, and so must hold no token that looks like an integer. */
export class Floats {
  readonly values: readonly number[];

  constructor(values: readonly number[]) {
    this.values = values;
  }
}

const LARGEST_FLOAT32 = 3.4028234663852886e38;

export function stringify(value: unknown): string {
  if (value instanceof Floats) return `[${value.values.map(float)}]`;
  if (Array.isArray(value)) return `[${value.map(stringify)}]`;
  // XGBoost's parser knows neither \b nor \f.
  if (typeof value === "string")
    return JSON.stringify(value).replace(
      /\\./g,
      (pair) => ({ "\\b": "\\u0008", "\\f": "\\u000c" })[pair] ?? pair,
    );
  if (typeof value !== "object" || value === null) return String(value);
  return `{${Object.entries(value).map(([key, field]) => `"${key}":${stringify(field)}`)}}`;
}

function float(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  const within = Math.max(-LARGEST_FLOAT32, Math.min(LARGEST_FLOAT32, value));
  return shortestFloat32(within).toExponential().replace("e+", "e").toUpperCase();
}
