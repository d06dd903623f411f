import { type Collective, GbtError, gather, gatherJson, show } from "@gbt/core";
import type { MatrixData } from "../matrices/matrix-data.js";
import { atRow, isKept } from "../tables/rows.js";

/** Refuses a group that has rows in two processes. Ids travel as hashes, and in full only if two are alike. */
export async function checkWholeGroups(
  numbers: ReadonlyMap<string | null, number>,
  { groups, weights, place }: MatrixData,
  collective: Collective,
): Promise<void> {
  if (collective.size === 1) return;
  const ids = [...numbers.keys()].filter((id): id is string => id?.startsWith("\0") === false);
  const earlier = (await gather(collective, Float64Array.from(ids, hashOf))).slice(
    0,
    collective.rank,
  );
  const own = new Set(ids.map(hashOf));
  const alike = earlier.flatMap((hashes) => [...hashes.filter((hash) => own.has(hash))]);
  const suspects = new Set((await gatherJson(collective, alike)).flat());
  const listed = await gatherJson(
    collective,
    ids.filter((id) => suspects.has(hashOf(id))),
  );
  const before = new Set(listed.slice(0, collective.rank).flat());
  const divided = listed[collective.rank].find((id) => before.has(id));
  if (divided === undefined) return;
  const row = groups?.findIndex(
    (group, row) => group === numbers.get(divided) && isKept(weights, row),
  );
  throw new GbtError(
    "INVALID_GROUP",
    `${atRow(place, row as number)}, the group ${show(divided)} goes on, but its earlier rows are in another process. ` +
      "Several processes need each group's rows together, those that are skipped too: sort the data by group.",
  );
}

/** Two FNV-1a hashes, as one whole number of 53 bits. */
function hashOf(id: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < id.length; at++) {
    low = Math.imul(low ^ id.charCodeAt(at), 0x0100_0193);
    high = Math.imul(high ^ id.charCodeAt(at), 0x7feb_352d);
  }
  return (high >>> 11) * 0x1_0000_0000 + (low >>> 0);
}
