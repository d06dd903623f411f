import { expect, test } from "vitest";
import { World } from "../src/world.js";

/** Worlds over a stand-in for MPI, in which a call completes once every rank has made it. */
function worlds(size) {
  let calls = [];
  const pending = new Set();
  function enter(call, complete) {
    pending.add(call.rank);
    if (calls.push(call) < size) return 0;
    complete(calls.sort((a, b) => a.rank - b.rank));
    calls = [];
    pending.clear();
    return 0;
  }
  const answer = (out, value) => out.fill(value) && 0;
  return Array.from(
    { length: size },
    (_, rank) =>
      new World({
        handles: {},
        calls: {
          Comm_rank: (_, out) => answer(out, rank),
          Comm_size: (_, out) => answer(out, size),
          Test: (_, done) => answer(done, pending.has(rank) ? 0 : 1),
          Iallreduce: (_, values, count) =>
            enter({ rank, values }, (all) => {
              const sums = Array.from({ length: count }, (_, i) =>
                all.reduce((sum, { values }) => sum + values[i], 0n),
              );
              for (const { values } of all) values.set(sums);
            }),
          Iallgatherv: (_inPlace, _count, _type, bytes, counts, starts) =>
            enter({ rank, bytes }, (all) => {
              for (const from of all) {
                const start = starts[from.rank];
                const part = from.bytes.slice(start, start + counts[from.rank]);
                for (const to of all) to.bytes.set(part, start);
              }
            }),
        },
      }),
  );
}

test("every rank gets the sums", async () => {
  const values = [0n, 1n, 2n].map((rank) => BigInt64Array.of(rank, -(1n << 60n), 5n));
  await Promise.all(worlds(3).map((world) => world.allReduce(values[world.rank])));
  expect(values).toEqual(Array(3).fill(BigInt64Array.of(3n, -(3n << 60n), 15n)));
});

test("every rank gets all ranks' bytes in order, of any lengths", async () => {
  const parts = [[1, 2, 3], [], [4]].map((bytes) => Uint8Array.from(bytes));
  const gathered = await Promise.all(worlds(3).map((world) => world.allGather(parts[world.rank])));
  expect(gathered).toEqual(Array(3).fill(parts));
});

test("a second exchange is refused while one is under way", async () => {
  const [first, second] = worlds(2);
  const underWay = first.allReduce(new BigInt64Array(1));
  await expect(first.allReduce(new BigInt64Array(1))).rejects.toThrow(
    "Two runs are using MPI at once",
  );
  await Promise.all([underWay, second.allReduce(new BigInt64Array(1))]);
});
