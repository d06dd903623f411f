// One rank of the test: exchanges numbers and bytes whose results are known, and then fails on rank 1.
import { deepStrictEqual, rejects } from "node:assert";
import { withMpi } from "../dist/index.js";

const termOf = (rank, i) => (BigInt(i) - 7n) * (1n << 40n) + BigInt(rank);
const bytesOf = (rank) =>
  Uint8Array.from({ length: rank === 1 ? 0 : 70_000 * rank + 3 }, (_, i) => i + rank);

const first = await withMpi(async ({ rank, size, allReduce, allGather }) => {
  const ranks = [...Array(size).keys()];
  const { buffer } = new WebAssembly.Memory({ initial: 40, maximum: 40, shared: true });
  for (const values of [
    new BigInt64Array(0),
    new BigInt64Array(1),
    new BigInt64Array(buffer, 64, 300_000),
  ]) {
    for (let i = 0; i < values.length; i++) values[i] = termOf(rank, i);
    await allReduce(values);
    deepStrictEqual(
      values.findIndex((sum, i) => sum !== ranks.reduce((total, r) => total + termOf(r, i), 0n)),
      -1,
    );
  }
  deepStrictEqual(await allGather(bytesOf(rank)), ranks.map(bytesOf));
  deepStrictEqual(
    await allGather(new Uint8Array(0)),
    ranks.map(() => new Uint8Array(0)),
  );
  return rank === 0;
});
await rejects(
  withMpi(async ({ rank, allGather }) => {
    if (rank === 1) throw new Error("only here");
    await allGather(new Uint8Array(1));
  }),
  /only here/,
);
if (first) console.log("exchanged");
