import { expect, test } from "vitest";
import { allCount, allMax, GbtError, gatherJoined } from "../src/index.js";
import { failTogether } from "../src/internal.js";

/** Runs `work` as each of three processes, whose exchanges meet in this one. */
function inProcesses(work) {
  const size = 3;
  let meeting = null;
  function exchange(rank, part) {
    if (!meeting) {
      const fresh = { parts: [], waiting: size };
      fresh.done = new Promise((resolve) => Object.assign(fresh, { resolve }));
      meeting = fresh;
    }
    const own = meeting;
    own.parts[rank] = part.slice();
    if (--own.waiting === 0) {
      meeting = null;
      own.resolve(own.parts);
    }
    return own.done;
  }
  const collectiveOf = (_, rank) => ({
    rank,
    size,
    allGather: (bytes) => exchange(rank, bytes),
    async allReduce(values) {
      const parts = await exchange(rank, values);
      values.set(values.map((_, at) => parts.reduce((sum, part) => sum + part[at], 0n)));
    },
  });
  return Promise.all(Array.from({ length: size }, collectiveOf).map(work));
}

test("every process gets the sums, the largest values and the joined arrays", async () => {
  const results = await inProcesses(async (collective) => {
    const { rank } = collective;
    return [
      await allCount(collective, [rank, 1]),
      await allMax(collective, [rank, -1 - rank]),
      [...(await gatherJoined(collective, new Float32Array(rank).fill(rank)))],
    ];
  });
  expect(results).toEqual(
    Array(3).fill([
      [3, 3],
      [2, -1],
      [1, 2, 2],
    ]),
  );
});

test("all fail with the lowest rank's mistake, although one is still waiting for a sum", async () => {
  const errors = await inProcesses((outer) =>
    failTogether(outer, async (collective) => {
      if (collective.rank > 0) throw new GbtError("INVALID_LABEL", `In rank ${collective.rank}.`);
      await allCount(collective, [1]);
    }).catch(({ code, message }) => [code, message]),
  );
  expect(errors).toEqual(Array(3).fill(["INVALID_LABEL", "In rank 1."]));
});
