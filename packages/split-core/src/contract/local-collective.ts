import type { Collective } from "@gbt/core";

/** Collectives for `size` runs that go on side by side in this process. */
export function localCollectives(size: number): Collective[] {
  let waiting: {
    readonly rank: number;
    readonly bytes: Uint8Array;
    resolve(parts: Uint8Array[]): void;
  }[] = [];
  return Array.from({ length: size }, (_, rank) => {
    const allGather = (bytes: Uint8Array): Promise<Uint8Array[]> =>
      new Promise((resolve) => {
        if (waiting.push({ rank, bytes: new Uint8Array(bytes), resolve }) < size) return;
        const all = waiting.sort((a, b) => a.rank - b.rank);
        waiting = [];
        for (const member of all) member.resolve(all.map((other) => other.bytes));
      });
    async function allReduce(values: BigInt64Array): Promise<void> {
      const parts = await allGather(
        new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
      );
      values.fill(0n);
      for (const part of parts)
        for (const [i, value] of new BigInt64Array(part.buffer).entries()) values[i] += value;
    }
    return { rank, size, allGather, allReduce };
  });
}
