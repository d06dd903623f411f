// Empties the histogram into lists of occupied bins. Every bin is written, and kept by moving on,
// since a branch on whether it is empty would be mispredicted.
import { setWord, word } from "../../node_modules/@gbt/split-core/kernels/records";
import { ENTRY_BYTES } from "../../node_modules/@gbt/split-core/src/scoring/layout";
import {
  CODE_BYTES,
  COLUMN_BINS,
  SLOT_ENTRIES,
  SLOT_FEATURE,
  WORK_CHOSEN,
  WORK_CHOSEN_COUNT,
  WORK_ENTRY_OFFSET,
  WORK_HISTOGRAM,
  WORK_LISTS_END,
  WORK_LISTS_TOP,
} from "../../src/whole-trees/layout";
import { columnOf, work } from "./workspace";

/** Rows for each bin: with more, a child leaves few empty, and with so many times fewer, it takes few from its sibling. */
const FULL_ROWS: usize = 3;
const FEW_ROWS: usize = 8;

// @inline
function entryOf(place: usize, offset: usize): usize {
  return offset + place * (ENTRY_BYTES / CODE_BYTES);
}

// @inline
export function entryAt(place: usize): usize {
  return entryOf(place, word(work, WORK_ENTRY_OFFSET));
}

/** Its places, less the header. */
// @inline
export function lengthOf(list: usize): usize {
  return load<usize>(entryAt(list));
}

// @inline
function endList(list: usize, last: usize): void {
  store<usize>(entryAt(list), (last - list) / CODE_BYTES);
}

/** The node's sums, which are those of any one feature's entries. */
export function totalOf(list: usize): v128 {
  let total = i64x2.splat(0);
  for (let i: usize = 1; i <= usize(load<u16>(list)) + 1; i++)
    total = i64x2.add(total, v128.load(entryAt(list + i * CODE_BYTES)));
  return total;
}

/** Room for a list of this length. */
export function takeList(length: usize): usize {
  const top = word(work, WORK_LISTS_TOP);
  const end = word(work, WORK_LISTS_END);
  return (length + 1) * CODE_BYTES <= end - top ? top : end;
}

/** Keeps the list that was taken last, if it is wanted and there was room. Returns it if so, and else 0. */
export function keepList(list: usize, wanted: bool): usize {
  if (!wanted || list === word(work, WORK_LISTS_END)) return 0;
  setWord(work, WORK_LISTS_TOP, list + (lengthOf(list) + 1) * CODE_BYTES);
  return list;
}

/** Lists what the histogram holds, by a walk over all its bins. */
// @noinline
export function listHistogram(list: usize): void {
  const offset = word(work, WORK_ENTRY_OFFSET);
  const zero = i64x2.splat(0);
  let place = list;
  for (let i = 0; i < i32(word(work, WORK_CHOSEN_COUNT)); i++) {
    const slot = word(word(work, WORK_CHOSEN), i);
    const bins = word(columnOf(word(slot, SLOT_FEATURE)), COLUMN_BINS);
    const before = place;
    place += CODE_BYTES;
    let bin = word(work, WORK_HISTOGRAM) + word(slot, SLOT_ENTRIES);
    for (let code: usize = 0; code < bins; code++, bin += ENTRY_BYTES) {
      const sums = v128.load(bin);
      v128.store(bin, zero);
      v128.store(entryOf(place, offset), sums);
      store<u16>(place, code);
      place += usize(v128.any_true(sums)) * CODE_BYTES;
    }
    store<u16>(before, (place - before) / CODE_BYTES - 1);
    v128.store(entryOf(place, offset), v128.load(bin));
    v128.store(bin, zero);
  }
  endList(list, place);
}

/**
 * The histogram holds one child of the node whose list is given. Lists it in `smaller`, and turns the
 * parent's list into the other child's. Only the parent's bins can be occupied, so no other is visited.
 */
// @noinline
export function divideList(parent: usize, smaller: usize, fewerRows: usize, moreRows: usize): void {
  const offset = word(work, WORK_ENTRY_OFFSET);
  const zero = i64x2.splat(0);
  let read = parent;
  let large = parent;
  let small = smaller;
  for (let i = 0; i < i32(word(work, WORK_CHOSEN_COUNT)); i++) {
    const slot = word(word(work, WORK_CHOSEN), i);
    const bins = word(work, WORK_HISTOGRAM) + word(slot, SLOT_ENTRIES);
    const end = read + (usize(load<u16>(read)) + 1) * CODE_BYTES;
    const beforeLarge = large;
    const beforeSmall = small;
    read += CODE_BYTES;
    large += CODE_BYTES;
    small += CODE_BYTES;
    const count = (end - read) / CODE_BYTES;
    // Where few bins will be left empty in the larger child, it costs less to let them stay.
    if (count > 0 && (moreRows > FULL_ROWS * count || fewerRows * FEW_ROWS < count)) {
      small = subtractKeeping(read, end, large, small, bins, offset);
      large += end - read;
      read = end;
    } else if (count > 0) {
      do {
        const code = usize(load<u16>(read));
        const bin = bins + code * ENTRY_BYTES;
        const own = v128.load(bin);
        const other = i64x2.sub(v128.load(entryOf(read, offset)), own);
        v128.store(bin, zero);
        store<u16>(small, code);
        store<u16>(large, code);
        v128.store(entryOf(small, offset), own);
        v128.store(entryOf(large, offset), other);
        // A bin has rows if its hessian is positive. Bit 0 is for one child, and bit 1 for the other.
        const occupied = i64x2.bitmask(i64x2.sub(zero, v128.shuffle<u64>(own, other, 1, 3)));
        small += (occupied & 1) * CODE_BYTES;
        large += occupied & CODE_BYTES;
        read += CODE_BYTES;
      } while (read < end);
    }
    store<u16>(beforeLarge, (large - beforeLarge) / CODE_BYTES - 1);
    store<u16>(beforeSmall, (small - beforeSmall) / CODE_BYTES - 1);
    const missing = bins + word(columnOf(word(slot, SLOT_FEATURE)), COLUMN_BINS) * ENTRY_BYTES;
    const own = v128.load(missing);
    v128.store(missing, zero);
    v128.store(entryOf(small, offset), own);
    v128.store(entryOf(large, offset), i64x2.sub(v128.load(entryOf(read, offset)), own));
  }
  endList(parent, large);
  endList(smaller, small);
}

/** Returns the end of the smaller child's bins. */
// @noinline
function subtractKeeping(
  first: usize,
  end: usize,
  larger: usize,
  smaller: usize,
  bins: usize,
  offset: usize,
): usize {
  const zero = i64x2.splat(0);
  let small = smaller;
  let read = first;
  let large = larger;
  do {
    const code = usize(load<u16>(read));
    const bin = bins + code * ENTRY_BYTES;
    const own = v128.load(bin);
    const occupied = usize((0 - load<u64>(bin, 8)) >> 63);
    v128.store(entryOf(large, offset), i64x2.sub(v128.load(entryOf(read, offset)), own));
    store<u16>(large, code);
    large += CODE_BYTES;
    v128.store(bin, zero);
    store<u16>(small, code);
    v128.store(entryOf(small, offset), own);
    small += occupied * CODE_BYTES;
    read += CODE_BYTES;
  } while (read < end);
  return small;
}
