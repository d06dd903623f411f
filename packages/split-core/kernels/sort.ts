/** An item is an unsigned key word, then a word that travels with it. */
export const ITEM_BYTES: usize = 8;
const DIGITS: usize = 256;
/** Below this many items, clearing the counts would cost more than the sort. */
const FEW_ITEMS: usize = 48;

/** A stable sort by key. `spare` has room for the items too. */
export function sortItems(scratch: usize, items: usize, spare: usize, count: usize): void {
  if (count < FEW_ITEMS) {
    insertionSort(items, items + count * ITEM_BYTES);
    return;
  }
  for (let byte: usize = 0; byte < 4; byte += 2) {
    sortByByte(items, spare, count, byte, scratch);
    sortByByte(spare, items, count, byte + 1, scratch);
  }
}

function insertionSort(first: usize, end: usize): void {
  for (let next = first + ITEM_BYTES; next < end; next += ITEM_BYTES) {
    const item = load<u64>(next);
    let hole = next;
    for (; hole > first && load<u32>(hole - ITEM_BYTES) > u32(item); hole -= ITEM_BYTES) {
      store<u64>(hole, load<u64>(hole - ITEM_BYTES));
    }
    store<u64>(hole, item);
  }
}

/** One stable pass of a radix sort. */
function sortByByte(from: usize, to: usize, count: usize, byte: usize, places: usize): void {
  const end = from + count * ITEM_BYTES;
  for (let at: usize = 0; at < DIGITS << 2; at += 16) v128.store(places + at, i32x4.splat(0));
  for (let item = from; item < end; item += ITEM_BYTES) {
    const place = places + (usize(load<u8>(item + byte)) << 2);
    store<u32>(place, load<usize>(place) + ITEM_BYTES);
  }
  for (let place = places, next = to; place < places + (DIGITS << 2); place += 4) {
    const bytes = load<usize>(place);
    store<u32>(place, next);
    next += bytes;
  }
  for (let item = from; item < end; item += ITEM_BYTES) {
    const place = places + (usize(load<u8>(item + byte)) << 2);
    const target = load<usize>(place);
    store<u64>(target, load<u64>(item));
    store<u32>(place, target + ITEM_BYTES);
  }
}
