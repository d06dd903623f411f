/**
 * Joins the processes that train one model, each on its own run of the rows, in rank order.
 * Every process makes the same calls in the same order.
 */
export interface Collective {
  /** This process's number, from 0. */
  readonly rank: number;
  /** How many processes there are. */
  readonly size: number;
  /** How many of the processes run on this one's cores, and so divide them by default. Default 1. */
  readonly sharing?: number;
  /** Replaces each entry by its sum over all processes. */
  allReduce(values: BigInt64Array): Promise<void>;
  /** Every process's bytes, by rank. Lengths may differ. */
  allGather(bytes: Uint8Array): Promise<Uint8Array[]>;
}

/** The collective of a run in one process. */
export const singleProcess: Collective = {
  rank: 0,
  size: 1,
  allReduce: async () => {},
  allGather: async (bytes) => [bytes],
};

/** Every process's array, by rank. */
export async function gather<Values extends Float32Array | Float64Array>(
  collective: Collective,
  values: Values,
): Promise<Values[]> {
  if (collective.size === 1) return [values];
  const Type = values.constructor as new (buffer: ArrayBuffer) => Values;
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  // Copied, because the bytes need not be aligned.
  return (await collective.allGather(bytes)).map((part) => new Type(new Uint8Array(part).buffer));
}

/** Every process's array, joined end to end. */
export async function gatherJoined<Values extends Float32Array | Float64Array>(
  collective: Collective,
  values: Values,
): Promise<Values> {
  if (collective.size === 1) return values;
  const parts = await gather(collective, values);
  const Type = values.constructor as new (length: number) => Values;
  const joined = new Type(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** The largest of each entry over all processes. NaN wins. */
export async function allMax(collective: Collective, values: readonly number[]): Promise<number[]> {
  if (collective.size === 1) return [...values];
  const parts = await gather(collective, Float64Array.from(values));
  return values.map((_, i) => parts.reduce((most, part) => Math.max(most, part[i]), -Infinity));
}

/** The sum of each integer over all processes. */
export async function allCount(
  collective: Collective,
  counts: readonly number[],
): Promise<readonly number[]> {
  if (collective.size === 1) return counts;
  const sums = BigInt64Array.from(counts, BigInt);
  await collective.allReduce(sums);
  return Array.from(sums, Number);
}

/** Every process's value, by rank. With several processes, only what JSON can hold arrives. */
export async function gatherJson<Value>(collective: Collective, value: Value): Promise<Value[]> {
  if (collective.size === 1) return [value];
  const parts = await collective.allGather(new TextEncoder().encode(JSON.stringify(value)));
  return parts.map((part) => JSON.parse(new TextDecoder().decode(part)));
}
