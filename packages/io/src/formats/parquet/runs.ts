/**
 * Parquet's hybrid of repeated and bit-packed runs, which holds levels, dictionary keys and booleans.
 * hyparquet's decoder obeys any run's length, so one damaged byte can take all memory.
 */
export function readRuns(bytes: Uint8Array, width: number, count: number): Int32Array {
  const out = new Int32Array(count);
  if (width === 0) return out;
  if (!(width <= 31)) throw new RangeError("a page's bit width is not valid");
  const mask = ~(-1 << width);
  let at = 0;
  const next = (): number => {
    if (at >= bytes.length) throw new RangeError("a page ends before its values do");
    return bytes[at++];
  };
  for (let seen = 0; seen < count; ) {
    let header = 0;
    for (let [byte, shift] = [128, 0]; byte >= 128; shift += 7) {
      byte = next();
      header |= (byte & 127) << shift;
    }
    const packed = header & 1;
    const end = Math.min(count, seen + (header >>> 1) * (packed ? 8 : 1));
    if (!packed) {
      let value = 0;
      for (let shift = 0; shift < width; shift += 8) value |= next() << shift;
      out.fill(value, seen, end);
      seen = end;
    }
    // The last byte that was taken, and how many of its highest bits are still unused.
    let byte = 0;
    let unused = 0;
    for (; seen < end; seen++) {
      let value = byte >> (8 - unused);
      for (; unused < width; unused += 8) {
        byte = next();
        value |= byte << unused;
      }
      out[seen] = value & mask;
      unused -= width;
    }
  }
  return out;
}
