// One side of a candidate, summed entry by entry, for one output or for several. The plain searches
// use it: those that score every candidate that they form.
import { extendKey } from "../../node_modules/@gbt/core/kernels/random";
import { nodeKey, offer, outputs, totalGrad, totalHess } from "./best-split";
import { reaches } from "./bound";
import {
  endOutput,
  firstOutput,
  OUTPUT_BYTES,
  offerOutputs,
  planeBytes,
  sumOfEntries,
} from "./outputs";

/** The first output's sums. */
export let side = i64x2.splat(0);

/** An entry's bits in all planes together: zero if it is empty. */
// @inline
export function contentsOf(entry: usize): v128 {
  let contents = v128.load(entry);
  for (let plane: usize = 1; plane < outputs && !v128.any_true(contents); plane++)
    contents = v128.load(entry + plane * planeBytes);
  return contents;
}

// @inline
export function isOccupied(entry: usize): bool {
  return v128.any_true(contentsOf(entry));
}

/** Starts the side as the sum of some entries, which may be none. */
// @inline
export function startSide(first: usize, end: usize): void {
  side = sumOfEntries(first, end);
  if (outputs === 1) return;
  for (let output = firstOutput, offset: usize = 0; output < endOutput; output += OUTPUT_BYTES) {
    v128.store(output, sumOfEntries(first + offset, end + offset));
    offset += planeBytes;
  }
}

// @inline
export function addToSide(entry: usize): void {
  side = i64x2.add(side, v128.load(entry));
  if (outputs === 1) return;
  const end = endOutput;
  const stride = planeBytes;
  for (let output = firstOutput, at = entry; output < end; output += OUTPUT_BYTES, at += stride)
    v128.store(output, i64x2.add(v128.load(output), v128.load(at)));
}

/** Returns whether it is the node's best split so far. */
// @inline
export function offerSide(feature: usize, goesLeft: bool, missingLeft: bool, count: usize): bool {
  if (outputs > 1) return offerOutputs(feature, goesLeft, missingLeft, count);
  const left = goesLeft ? side : i64x2.sub(i64x2(totalGrad, totalHess), side);
  const grad = i64x2.extract_lane(left, 0);
  const hess = i64x2.extract_lane(left, 1);
  return (
    reaches(f64(grad), f64(hess), f64(totalGrad - grad), f64(totalHess - hess)) &&
    offer(feature, grad, hess, missingLeft, count)
  );
}

/** The node's draw for a feature: one of so many choices, from 0. */
// @inline
export function drawFor(feature: usize, choices: usize): usize {
  return usize((u64(extendKey(nodeKey, feature)) * u64(choices)) >> 32);
}
