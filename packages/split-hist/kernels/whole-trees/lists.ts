// Empties the histogram into lists of occupied bins. Every bin is written, and kept by moving on,
// since a branch on whether it is empty would be mispredicted.
import { setWord, word } from "../../node_modules/@gbt/split-core/kernels/records";
import { ENTRY_BYTES } from "../../node_modules/@gbt/split-core/src/layout";
import {
  COLUMN_BINS,
  LIST_CODES,
  LIST_COUNTS,
  LIST_ENTRIES,
  LIST_LENGTH,
  LIST_SLACK,
  LISTED_BYTES,
  SLOT_ENTRIES,
  SLOT_FEATURE,
  WORK_CHOSEN,
  WORK_CHOSEN_COUNT,
  WORK_HISTOGRAM,
  WORK_KEEPS_EMPTY,
  WORK_LISTS_END,
  WORK_LISTS_TOP,
  WORK_SPARE_LIST,
} from "../../src/whole-trees/layout";
import { columnOf, work } from "./workspace";

const CODE_BYTES: usize = 2;

/** An empty list with room for so many entries. It is the spare one if the others leave no room. */
export function takeList(entries: usize): usize {
  const top = word(work, WORK_LISTS_TOP);
  const counts = word(work, WORK_CHOSEN_COUNT) << 2;
  const bytes = counts + entries * LISTED_BYTES + LIST_SLACK;
  const fits = bytes <= word(work, WORK_LISTS_END) - top;
  const list = fits ? top : word(work, WORK_SPARE_LIST);
  if (fits) setWord(work, WORK_LISTS_TOP, top + (bytes & ~3));
  const codes = list + 4 * LIST_COUNTS + counts;
  setWord(list, LIST_CODES, codes);
  setWord(list, LIST_ENTRIES, (codes + (entries + 1) * CODE_BYTES + 15) & ~15);
  return list;
}

/** Gives back the list that was taken last, unless it is wanted and can be kept. Returns it if it is kept. */
export function keepList(list: usize, wanted: bool): usize {
  if (list === word(work, WORK_SPARE_LIST)) return 0;
  const end = word(list, LIST_ENTRIES) + word(list, LIST_LENGTH) * ENTRY_BYTES;
  setWord(work, WORK_LISTS_TOP, wanted ? end : list);
  return wanted ? list : 0;
}

/** Lists what the histogram holds, by a walk over all its bins. */
export function listHistogram(list: usize): void {
  const keep = word(work, WORK_KEEPS_EMPTY);
  const zero = i64x2.splat(0);
  const codes = word(list, LIST_CODES);
  const entries = word(list, LIST_ENTRIES);
  let length: usize = 0;
  for (let i = 0; i < i32(word(work, WORK_CHOSEN_COUNT)); i++) {
    const slot = word(word(work, WORK_CHOSEN), i);
    const bins = word(columnOf(word(slot, SLOT_FEATURE)), COLUMN_BINS);
    const first = length;
    let bin = word(work, WORK_HISTOGRAM) + word(slot, SLOT_ENTRIES);
    for (let code: usize = 0; code < bins; code++, bin += ENTRY_BYTES) {
      const sums = v128.load(bin);
      v128.store(bin, zero);
      v128.store(entries + length * ENTRY_BYTES, sums);
      store<u16>(codes + length * CODE_BYTES, code);
      length += usize(v128.any_true(sums)) | keep;
    }
    setWord(list, LIST_COUNTS + i, length - first);
    v128.store(entries + length++ * ENTRY_BYTES, v128.load(bin));
    v128.store(bin, zero);
  }
  setWord(list, LIST_LENGTH, length);
}

/**
 * The histogram holds one child of the node whose list is given. Lists it in `smaller`, and turns the
 * parent's list into the other child's. Only the parent's bins can be occupied, so no other is visited.
 */
export function divideList(parent: usize, smaller: usize): void {
  const keep = word(work, WORK_KEEPS_EMPTY);
  const zero = i64x2.splat(0);
  const codes = word(parent, LIST_CODES);
  const entries = word(parent, LIST_ENTRIES);
  const smallerCodes = word(smaller, LIST_CODES);
  const smallerEntries = word(smaller, LIST_ENTRIES);
  // Positions count the bytes of codes.
  const scale = usize(ENTRY_BYTES) / CODE_BYTES;
  let read: usize = 0;
  let large: usize = 0;
  let small: usize = 0;
  for (let i = 0; i < i32(word(work, WORK_CHOSEN_COUNT)); i++) {
    const slot = word(word(work, WORK_CHOSEN), i);
    const bins = word(work, WORK_HISTOGRAM) + word(slot, SLOT_ENTRIES);
    const firstLarge = large;
    const firstSmall = small;
    for (
      const end = read + word(parent, LIST_COUNTS + i) * CODE_BYTES;
      read < end;
      read += CODE_BYTES
    ) {
      const code = usize(load<u16>(codes + read));
      const own = v128.load(bins + code * ENTRY_BYTES);
      const other = i64x2.sub(v128.load(entries + read * scale), own);
      v128.store(bins + code * ENTRY_BYTES, zero);
      v128.store(smallerEntries + small * scale, own);
      store<u16>(smallerCodes + small, code);
      v128.store(entries + large * scale, other);
      store<u16>(codes + large, code);
      small += (usize(v128.any_true(own)) | keep) * CODE_BYTES;
      large += (usize(v128.any_true(other)) | keep) * CODE_BYTES;
    }
    setWord(parent, LIST_COUNTS + i, (large - firstLarge) / CODE_BYTES);
    setWord(smaller, LIST_COUNTS + i, (small - firstSmall) / CODE_BYTES);
    const missing = bins + word(columnOf(word(slot, SLOT_FEATURE)), COLUMN_BINS) * ENTRY_BYTES;
    const own = v128.load(missing);
    v128.store(missing, zero);
    v128.store(smallerEntries + small * scale, own);
    v128.store(entries + large * scale, i64x2.sub(v128.load(entries + read * scale), own));
    read += CODE_BYTES;
    small += CODE_BYTES;
    large += CODE_BYTES;
  }
  setWord(parent, LIST_LENGTH, large / CODE_BYTES);
  setWord(smaller, LIST_LENGTH, small / CODE_BYTES);
}
