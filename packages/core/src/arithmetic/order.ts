const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const SIGN_BIT = 0x8000_0000;

/** The indices of the values in ascending order, by a stable radix sort of their bits. */
export function ascendingOrder(values: Float32Array): Uint32Array {
  const { length } = values;
  const bits = new Int32Array(values.buffer, values.byteOffset, length);
  let keys = new Int32Array(length);
  let order = new Uint32Array(length);
  for (let i = 0; i < length; i++) {
    // Read as unsigned, these keys order as the floats do.
    keys[i] = bits[i] ^ ((bits[i] >> 31) | SIGN_BIT);
    order[i] = i;
  }

  let spareKeys = new Int32Array(length);
  let spareOrder = new Uint32Array(length);
  for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
    const places = new Uint32Array(DIGITS + 1);
    for (let i = 0; i < length; i++) places[((keys[i] >>> shift) & (DIGITS - 1)) + 1]++;
    if (places.includes(length)) continue;
    for (let digit = 1; digit < DIGITS; digit++) places[digit] += places[digit - 1];
    for (let i = 0; i < length; i++) {
      const place = places[(keys[i] >>> shift) & (DIGITS - 1)]++;
      spareKeys[place] = keys[i];
      spareOrder[place] = order[i];
    }
    [keys, spareKeys, order, spareOrder] = [spareKeys, keys, spareOrder, order];
  }
  return order;
}
