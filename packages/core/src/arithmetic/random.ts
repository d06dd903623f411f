// Randomness is a hash, not a stream: a draw depends only on what it is for, so it is the same at
// any thread count, in any process and in any order.

/** 2³² / φ. Keeps an input of zero from hashing to zero. */
const GOLDEN = 0x9e3779b9;
const RANGE = 0x1_0000_0000;

/** A bijection on 32 bits in which every input bit affects every output bit (Wellons' constants). Signed, which is faster. */
function mix(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return x ^ (x >>> 16);
}

/** The key of a path that is one step longer. */
export function extendKey(key: number, value: number): number {
  return mix(mix(value + GOLDEN) ^ key) >>> 0;
}

/** Names one family of draws: a seed, a purpose, and integers such as the round and the output. */
export function randomKey(seed: number, purpose: string, ...path: number[]): number {
  let key = extendKey(extendKey(0, seed >>> 0), Math.floor(seed / RANGE));
  for (let i = 0; i < purpose.length; i++) key = extendKey(key, purpose.charCodeAt(i));
  for (const step of path) key = extendKey(key, step);
  return key;
}

/** The draw in [0, 1) for one row or feature. Distinct indices below 2³² give distinct draws. */
export function random(key: number, index: number): number {
  return extendKey(key, index) / RANGE;
}

/** Writes the draws for these indices, which are below 2³², as whole numbers of 32 bits. */
export function fillRandomBits(key: number, indices: readonly number[], out: Uint32Array): void {
  const [signedKey, golden] = [key | 0, GOLDEN | 0];
  for (let i = 0; i < indices.length; i++) out[i] = mix(mix((indices[i] + golden) | 0) ^ signedKey);
}
