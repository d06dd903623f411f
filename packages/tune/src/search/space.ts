// What a search varies. A point has a coordinate from 0 to 1 for each dimension.
import { GbtError, random, randomKey, show } from "@gbt/core";
import type { Options } from "../learner.js";

/** A list of values to choose from, or a range: even, or with `log` even in its logarithm. */
export type Dimension =
  | readonly (number | string | boolean)[]
  | {
      readonly min: number;
      readonly max: number;
      readonly log?: boolean;
      readonly integer?: boolean;
    };
export type Space = Readonly<Record<string, Dimension>>;
export type Point = readonly number[];

const DEPTHS: Space = { maxDepth: { min: 2, max: 10, integer: true } };
const LEAVES: Space = { maxLeaves: { min: 4, max: 255, log: true, integer: true } };
const OTHERS: Space = {
  minChildWeight: { min: 0.01, max: 30, log: true },
  lambda: { min: 0.1, max: 30, log: true },
  subsample: { min: 0.4, max: 1 },
  colsampleBynode: { min: 0.1, max: 1 },
};

/** Less whatever is given. */
export function usualSpace(given: Options, leafWise: boolean): Space {
  const all = Object.entries({ ...(leafWise ? LEAVES : DEPTHS), ...OTHERS });
  return Object.fromEntries(all.filter(([name]) => given[name] === undefined));
}

export function checkSpace(space: Space): void {
  const entries = typeof space === "object" ? Object.entries(space) : [];
  if (entries.length === 0)
    throw new GbtError(
      "INVALID_PARAMETER",
      "There is nothing to search: every parameter of the space is given. Leave some out, or give another space.",
    );
  for (const [name, dimension] of entries) {
    const {
      min,
      max,
      log,
      integer: _,
      ...unknown
    } = { ...dimension } as Exclude<Dimension, readonly unknown[]>;
    const usable = Array.isArray(dimension)
      ? dimension.length > 0
      : Number.isFinite(min) &&
        Number.isFinite(max) &&
        min <= max &&
        !(log && min <= 0) &&
        Object.keys(unknown).length === 0;
    if (usable) continue;
    throw new GbtError(
      "INVALID_PARAMETER",
      `In space, ${show(name)} must be a list of values, or a range such as {"min": 0.1, "max": 10, "log": true}, whose min is above 0 if log is true.`,
    );
  }
}

export function settingsAt(space: Space, point: Point): Options {
  return Object.fromEntries(
    Object.entries(space).map(([name, dimension], k) => [name, valueAt(dimension, point[k])]),
  );
}

function valueAt(dimension: Dimension, share: number): unknown {
  if (!("min" in dimension))
    return dimension[Math.min(dimension.length - 1, Math.floor(share * dimension.length))];
  const { min, max, log, integer } = dimension;
  const [low, high] = integer ? [min, max + 1] : [min, max];
  // Rounding to three digits also hides how engines differ in their powers.
  const value = Number(
    (log ? low * (high / low) ** share : low + share * (high - low)).toPrecision(integer ? 9 : 3),
  );
  return Math.max(min, Math.min(max, integer ? Math.floor(value) : value));
}

/** Anywhere; or given a centre, within `reach` of it. */
export function drawPoint(
  space: Space,
  seed: number,
  draw: number,
  centre?: Point,
  reach = 0,
): Point {
  const key = randomKey(seed, "search", draw);
  return Object.keys(space).map((_, k) => {
    if (!centre) return random(key, k);
    const offset = (random(key, 2 * k) - random(key, 2 * k + 1)) * reach;
    return Math.max(0, Math.min(1, centre[k] + offset));
  });
}
