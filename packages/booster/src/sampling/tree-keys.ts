import { randomKey } from "@gbt/core";
import { extendKey } from "@gbt/core/internal";

/** Gives `randomKey(seed, purpose, round, tree)`, and hashes the purpose only once. `tree` counts from 0 within the round. */
export function keysByTree(seed: number, purpose: string): (round: number, tree: number) => number {
  const key = randomKey(seed, purpose);
  return (round, tree) => extendKey(extendKey(key, round), tree);
}
