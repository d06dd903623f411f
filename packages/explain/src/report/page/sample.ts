import { random, randomKey } from "@gbt/core";

const KEY = randomKey(0, "report");

/** At most so many row numbers, one from each equal stretch. Always the same. */
export function sampleOf(rows: number, most: number): Uint32Array {
  const length = Math.min(rows, most);
  return Uint32Array.from({ length }, (_, i) => {
    const [first, end] = [i, i + 1].map((stretch) => Math.floor((stretch * rows) / length));
    return first + Math.floor(random(KEY, i) * (end - first));
  });
}

/** From −1 to 1, to spread dots that would cover each other. */
export function jitter(index: number): number {
  return 2 * random(KEY + 1, index) - 1;
}
