// A sample of a feature's distinct values that does not depend on the order or division of the rows:
// those whose hash is at most a ceiling, which halves until they fit. While they are few, that is all.
import { HASH_MULTIPLIER_A, HASH_MULTIPLIER_B } from "./layout.js";

export const FULL_CEILING = 0xffff_ffff;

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

/** The sketch that one pass over all those rows would have made. */
export function mergeSketches(sketches: readonly ValueSketch[], capacity: number): ValueSketch {
  const all = [...new Set(sketches.flatMap(({ values }) => [...values]))];
  const under = (most: number): number[] => all.filter((value) => hashOf(value) <= most);
  let ceiling = Math.min(...sketches.map((sketch) => sketch.ceiling));
  while (under(ceiling).length > capacity) ceiling >>>= 1;
  return {
    hasMissing: sketches.some((sketch) => sketch.hasMissing),
    largest: Math.max(...sketches.map((sketch) => sketch.largest)),
    ceiling,
    values: Float32Array.from(under(ceiling)).sort(),
  };
}

export function packSketch({ hasMissing, largest, ceiling, values }: ValueSketch): Float64Array {
  return Float64Array.from([+hasMissing, largest, ceiling, ...values]);
}

export function unpackSketch([missing, largest, ceiling, ...values]: Float64Array): ValueSketch {
  return { hasMissing: missing === 1, largest, ceiling, values: Float32Array.from(values) };
}
