// Finds the least few of some float64 scores, in order, with a heap of their positions as words.
// Equal scores go by position. Mirrored, the order is the exact reverse.

let scores: usize = 0;
let heap: usize = 0;
let mirrored = false;

// @inline
function comesAfter(a: usize, b: usize): bool {
  const first = load<f64>(scores + (a << 3));
  const second = load<f64>(scores + (b << 3));
  return (first === second ? a > b : first > second) !== mirrored;
}

// @inline
export function positionAt(positions: usize, rank: usize): usize {
  return load<u32>(positions + (rank << 2));
}

/** Puts a position in the heap's hole, or as far below as it belongs. */
function sink(start: usize, size: usize, position: usize): void {
  let hole = start;
  for (let child: usize = 2 * hole + 1; child < size; child = 2 * hole + 1) {
    if (child + 1 < size)
      child += usize(comesAfter(positionAt(heap, child + 1), positionAt(heap, child)));
    if (!comesAfter(positionAt(heap, child), position)) break;
    store<u32>(heap + (hole << 2), positionAt(heap, child));
    hole = child;
  }
  store<u32>(heap + (hole << 2), position);
}

/** Writes the positions of the first `wanted` of `count` scores, which is at least 1, to `out`. */
export function sortLeastScores(
  all: usize,
  count: usize,
  wanted: usize,
  reversed: bool,
  out: usize,
): void {
  scores = all;
  heap = out;
  mirrored = reversed;
  for (let position = wanted; position-- > 0; ) sink(position, wanted, position);
  for (let position = wanted; position < count; position++)
    if (comesAfter(positionAt(out, 0), position)) sink(0, wanted, position);
  for (let last = wanted - 1; last > 0; last--) {
    const latest = positionAt(out, 0);
    sink(0, last, positionAt(out, last));
    store<u32>(out + (last << 2), latest);
  }
}
