import type { Tree } from "@gbt/model";
import * as layout from "./layout.js";

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/** The least float32 at or above a threshold, which divides float32 values as the threshold does. */
function roundedUp(threshold: number): number {
  float[0] = threshold;
  if (float[0] < threshold) bits[0] += threshold < 0 ? -1 : 1;
  return float[0] + 0;
}

/** Each feature's thresholds, cut into rulers as layout.ts describes. */
export class Rulers {
  /** For each feature, and one more, the index of its first ruler. */
  readonly firsts: Uint32Array;
  readonly list: { readonly feature: number; readonly cuts: Float32Array }[] = [];
  /** For each feature that has any, the position of each threshold as the trees give it. */
  readonly #positions = new Map<number, Map<number, number>>();

  constructor(trees: readonly Tree[], features: number) {
    const positions = this.#positions;
    for (const { feature, threshold } of trees) {
      for (let node = 0; node < feature.length; node++) {
        if (feature[node] < 0) continue;
        if (!positions.has(feature[node])) positions.set(feature[node], new Map());
        positions.get(feature[node])?.set(threshold[node], 0);
      }
    }
    this.firsts = new Uint32Array(features + 1);
    for (let feature = 0; feature < features; this.firsts[++feature] = this.list.length) {
      const own = positions.get(feature);
      if (!own) continue;
      const ascending = Float64Array.from(own.keys()).sort();
      for (const [position, threshold] of ascending.entries()) own.set(threshold, position);
      const cuts = Float32Array.from(ascending, roundedUp);
      for (let first = 0; first < cuts.length; first += layout.RULER_CUTS)
        this.list.push({ feature, cuts: cuts.subarray(first, first + layout.RULER_CUTS) });
    }
  }

  /** The offset in scratch of the column that a split reads, plus its limit as an unsigned byte. */
  testOf({ feature, threshold, missingLeft }: Tree, node: number): number {
    const position = this.#positions.get(feature[node])?.get(threshold[node]) as number;
    const ruler = this.firsts[feature[node]] + Math.floor(position / layout.RULER_CUTS);
    return (
      (2 * ruler + missingLeft[node]) * layout.BLOCK_ROWS +
      (position % layout.RULER_CUTS) +
      missingLeft[node]
    );
  }
}

/** The thresholds as the kernel searches them. */
export function searchGroups(cuts: Float32Array): Float32Array {
  const { FAN_OUT } = layout;
  const indexed = cuts.length > FAN_OUT;
  const groups = indexed ? 2 + Math.floor(cuts.length / FAN_OUT) : 1;
  const padded = new Float32Array(groups * FAN_OUT).fill(NaN);
  padded.set(cuts, indexed ? FAN_OUT : 0);
  for (let group = 0; indexed && (group + 1) * FAN_OUT <= cuts.length; group++)
    padded[group] = cuts[(group + 1) * FAN_OUT - 1];
  return padded;
}
