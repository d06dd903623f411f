/** Cuts items into consecutive batches whose sizes add up to at most `room`, or that have one item. */
export function batchesOf<Item>(
  items: readonly Item[],
  room: number,
  sizeOf: (item: Item, index: number, items: readonly Item[]) => number,
): Item[][] {
  const batches: Item[][] = [];
  let left = -1;
  items.forEach((item, index) => {
    const size = sizeOf(item, index, items);
    if (size > left) {
      batches.push([]);
      left = room;
    }
    batches[batches.length - 1].push(item);
    left -= size;
  });
  return batches;
}
