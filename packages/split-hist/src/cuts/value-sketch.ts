// A sample of a feature's distinct values that does not depend on the order or division of the rows:
// those whose hash is at most a ceiling, which halves until they fit. While they are few, that is all.
import { HASH_MULTIPLIER_A, HASH_MULTIPLIER_B } from "../layout.js";

export const FULL_CEILING = 0xffff_ffff;

/** Halving then leaves about a value for every bin. */
export const sketchCapacity = (maxBin: number): number => 2 * maxBin;

export interface ValueSketch {
  readonly hasMissing: boolean;
  /** −Infinity if every value is missing. */
  readonly largest: number;
  readonly ceiling: number;
  /** Ascending. */
  readonly values: Float32Array;
}

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/** The twin of the kernel's. */
function hashOf(value: number): number {
  float[0] = value;
  const once = Math.imul(bits[0] ^ (bits[0] >>> 16), HASH_MULTIPLIER_A);
  const twice = Math.imul(once ^ (once >>> 15), HASH_MULTIPLIER_B);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** What a sketch keeps of some ascending values, starting from a given ceiling. */
export function thinned(
  values: Float32Array,
  capacity: number,
  start = FULL_CEILING,
): Pick<ValueSketch, "ceiling" | "values"> {
  const kept = values.slice();
  for (let ceiling = start, length = kept.length; ; ceiling >>>= 1) {
    let count = 0;
    for (let i = 0; i < length; i++) {
      kept[count] = kept[i];
      count += +(hashOf(kept[i]) <= ceiling);
    }
    if (count <= capacity) return { ceiling, values: kept.subarray(0, count) };
    length = count;
  }
}

/** The sketch that one pass over all those rows would have made. */
export function mergeSketches(sketches: readonly ValueSketch[], capacity: number): ValueSketch {
  const all = Float32Array.from(new Set(sketches.flatMap(({ values }) => [...values]))).sort();
  return {
    hasMissing: sketches.some((sketch) => sketch.hasMissing),
    largest: Math.max(...sketches.map((sketch) => sketch.largest)),
    ...thinned(all, capacity, Math.min(...sketches.map((sketch) => sketch.ceiling))),
  };
}

export function packSketch({ hasMissing, largest, ceiling, values }: ValueSketch): Float64Array {
  return Float64Array.from([+hasMissing, largest, ceiling, ...values]);
}

export function unpackSketch([missing, largest, ceiling, ...values]: Float64Array): ValueSketch {
  return { hasMissing: missing === 1, largest, ceiling, values: Float32Array.from(values) };
}
