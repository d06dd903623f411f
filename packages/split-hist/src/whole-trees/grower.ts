// Prepares a table for growing whole trees in the kernels.

import type { FinderContext, TrainingRows } from "@gbt/core";
import type { GrowthRules, TreeGrower } from "@gbt/core/internal";
import { Scoring } from "@gbt/split-core/internal";
import { chooseCuts } from "../cuts.js";
import { type HistSettings, MEBIBYTE } from "../parameters.js";
import { binColumns, type Column, joinColumns } from "./columns.js";
import { columnCost, mostJointCodes, rowsCost, shapeOf, teamSizeFor } from "./estimates.js";
import { layOutShare, type Share } from "./share.js";
import { LONGEST_CALL, treesApart, treeTogether } from "./sharing.js";
import { TreeRecords } from "./tree-records.js";
import { allocateTeam, runRecord } from "./workspaces.js";

const LARGEST_BATCH = 64;

export async function wholeTreeGrower(
  data: TrainingRows,
  context: FinderContext,
  rules: GrowthRules,
  outputs: number,
  settings: HistSettings,
): Promise<TreeGrower> {
  const { executor } = context;
  const { arena, threads } = executor;
  const { rows } = data;
  const shape = shapeOf(data, rules);
  const binnings = await chooseCuts(data, settings.maxBin, context);
  const columns = await binColumns(data, binnings, executor);
  const joined = await joinColumns(columns, rows, mostJointCodes(shape), executor);
  const levels = binnings.map(({ bins, cuts }) => (cuts ? 0 : bins));
  const scoring = new Scoring(levels, settings, context);

  const costs = joined.map((column) => columnCost(column, binnings, shape));
  const divisible = costs.reduce((sum, cost) => sum + cost);
  const treeCost = divisible + rowsCost(shape);
  const steps = 2 * (rules.leafWise ? shape.leaves : shape.levels);
  const perThread = Math.floor(LONGEST_CALL / treeCost);
  const batchSize = Math.max(1, Math.min(outputs, LARGEST_BATCH, threads * perThread));
  const mostListed = Math.min(
    settings.maxCatThreshold,
    levels.reduce((most, count) => Math.max(most, count)),
  );
  const records = new TreeRecords(batchSize, shape.leaves, mostListed, binnings, arena);
  const members =
    batchSize > 1 ? 1 : teamSizeFor(treeCost / steps, Math.min(threads, joined.length));
  const run = runRecord({ columns, binnings, shape, rules, outputs, scoring, members }, context);

  const layOut = (own: readonly Column[]): Promise<Share> =>
    layOutShare(own, binnings, shape, executor);
  const budget = settings.histogramMemory * MEBIBYTE;
  const shares: Share[] = [];
  for (const own of divide(joined, costs, members)) shares.push(await layOut(own));
  const mostWorkers = Math.min(threads, batchSize);
  const newTeam = (): Uint32Array[] =>
    allocateTeam(run, shares, shape, budget / mostWorkers, arena);
  return batchSize > 1
    ? treesApart(newTeam, records, treeCost, batchSize, outputs, executor)
    : treeTogether(newTeam(), records, treeCost, steps, executor);
}

/** Deals the columns, dearest first, each to the part that has the least so far. */
function divide(columns: readonly Column[], costs: readonly number[], count: number): Column[][] {
  const parts = Array.from({ length: count }, (): Column[] => []);
  const loads = parts.map(() => 0);
  for (const index of [...costs.keys()].sort((a, b) => costs[b] - costs[a])) {
    const lightest = loads.lastIndexOf(Math.min(...loads));
    parts[lightest].push(columns[index]);
    loads[lightest] += costs[index];
  }
  return parts;
}
