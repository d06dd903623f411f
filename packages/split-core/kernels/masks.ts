import { keepLowestDraws } from "./sample";

/** Writes the mask of a node's sample. `draws` is room for a word a feature. */
export function sampleMask(
  _scratch: usize,
  from: usize,
  to: usize,
  features: usize,
  count: usize,
  key: u32,
  index: u32,
  draws: usize,
): void {
  keepLowestDraws(from, to, features, count, key, index, draws);
}
