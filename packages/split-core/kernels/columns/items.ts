// Reads what src/columns/layout.ts describes.
import { COLUMN_WORDS, NODE_RANGES, RANGE_WORDS, TABLE_COLUMNS } from "../../src/columns/layout";
import { recordAt, word, wordAddress } from "../records";

/** Most searches end within a few steps, which are cheapest taken one by one. */
const SHORT_SEARCH = 8;

// @inline
export function keyOf(item: usize): usize {
  return load<u32>(item);
}

// @inline
export function rowOf(item: usize): usize {
  return load<u32>(item, 4);
}

// @inline
export function columnOf(table: usize, feature: usize): usize {
  return recordAt(word(table, TABLE_COLUMNS), feature, COLUMN_WORDS);
}

/** A field of the next feature's column record. */
// @inline
export function nextWord(column: usize, field: i32): usize {
  return word(column, COLUMN_WORDS + field);
}

/** The address of a node's range in a shard. */
// @inline
export function rangeOf(node: usize, shard: usize): usize {
  return recordAt(wordAddress(node, NODE_RANGES), shard, RANGE_WORDS);
}

/** The first record from `first` on whose leading word is at least `key`; `end` if there is none. */
// @inline
export function seek(first: usize, end: usize, stride: usize, key: usize): usize {
  let at = first;
  for (let steps = SHORT_SEARCH; at < end && keyOf(at) < key; at += stride) {
    if (--steps === 0) return gallop(at, (end - at) / stride, stride, key);
  }
  return at;
}

/** The same among `count` records, of which the first is known to be below `key`. */
function gallop(first: usize, count: usize, stride: usize, key: usize): usize {
  let below: usize = 0;
  let above: usize = SHORT_SEARCH;
  for (; above < count && keyOf(first + above * stride) < key; above *= 2) below = above;
  above = min(above, count);
  while (above - below > 1) {
    const middle = (below + above) >> 1;
    const passed = keyOf(first + middle * stride) < key;
    below = select(middle, below, passed);
    above = select(above, middle, passed);
  }
  return first + above * stride;
}
