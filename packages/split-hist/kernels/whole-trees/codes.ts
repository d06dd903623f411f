// Arranges a table's codes before any tree is grown.

/** Copies a column of codes, of one byte or two, adding `offset` to each. Strides are in bytes. */
export function copyCodes(
  _scratch: usize,
  from: usize,
  fromStride: usize,
  to: usize,
  toStride: usize,
  rows: usize,
  wide: bool,
  offset: u32,
): void {
  for (let row: usize = 0, source = from, target = to; row < rows; row++) {
    if (wide) store<u16>(target, load<u16>(source) + offset);
    else store<u8>(target, load<u8>(source));
    source += fromStride;
    target += toStride;
  }
}

/**
 * Numbers the pairs of codes that two one-byte columns have in their rows, and writes those numbers
 * to `joint`. `found` gets their count as a u16, or 0 if there are over `most`, and then each pair's bytes.
 * Scratch holds a u16 for each possible pair: its number plus one.
 */
export function joinCodes(
  scratch: usize,
  first: usize,
  firstCodes: usize,
  second: usize,
  secondCodes: usize,
  rows: usize,
  most: usize,
  joint: usize,
  found: usize,
): void {
  for (let at: usize = 0; at < 2 * firstCodes * secondCodes; at += 16)
    v128.store(scratch + at, i64x2.splat(0));
  store<u16>(found, 0);
  let count: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const a = usize(load<u8>(first + row));
    const b = usize(load<u8>(second + row));
    const known = scratch + ((a * secondCodes + b) << 1);
    if (load<u16>(known) === 0) {
      if (++count > most) return;
      store<u16>(known, count);
      store<u16>(found + (count << 1), a | (b << 8));
    }
    store<u8>(joint + row, load<u16>(known) - 1);
  }
  store<u16>(found, count);
}
