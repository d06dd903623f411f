// Prepares a table for growing whole trees in the kernels.

import type {
  FinderContext,
  GrowsWholeTrees,
  GrowthRules,
  TrainingRows,
  TreeGrower,
} from "@gbt/core";
import { chooseCuts, levelsOf } from "../cuts/cuts.js";
import { type HistSettings, MEBIBYTE } from "../parameters.js";
import { binColumns, type Column, joinColumns } from "./columns.js";
import {
  columnCost,
  mostJointCodes,
  rowsCost,
  shapeOf,
  suitsWholeTrees,
  type TreeShape,
  workspacesPerTree,
} from "./estimates.js";
import { featureParallel, LONGEST_CALL, treeParallel } from "./parallel.js";
import { TreeRecords } from "./tree-records.js";
import { layOutWorkspace, type WorkspaceLayout } from "./workspace-layout.js";
import { allocateWorkspaces, runRecord } from "./workspaces.js";

const LARGEST_BATCH = 64;

/** What hist's `prepare` carries, so that the booster can ask it for whole trees. */
export function growsWholeTrees(settings: HistSettings): GrowsWholeTrees {
  return {
    wholeTrees(data, context, rules, outputs) {
      const shape = shapeOf(data, rules.maxDepth, rules.maxLeaves);
      return suitsWholeTrees(data, context, shape, rules.interactions?.length ?? 0, settings)
        ? wholeTreeGrower(data, context, rules, shape, outputs, settings)
        : undefined;
    },
  };
}

async function wholeTreeGrower(
  data: TrainingRows,
  context: FinderContext,
  rules: GrowthRules,
  shape: TreeShape,
  outputs: number,
  settings: HistSettings,
): Promise<TreeGrower> {
  const { executor } = context;
  const { arena, threads } = executor;
  const { rows } = data;
  const binnings = await chooseCuts(data, settings.maxBin, context);
  const columns = await binColumns(data, binnings, executor);
  const jointColumns = await joinColumns(columns, rows, mostJointCodes(shape), executor);

  const costs = jointColumns.map((column) => columnCost(column, binnings, shape));
  const divisible = costs.reduce((sum, cost) => sum + cost);
  const treeCost = divisible + rowsCost(shape);
  const steps = 2 * (rules.leafWise ? shape.leaves : shape.levels);
  const perThread = Math.floor(LONGEST_CALL / treeCost);
  const batchSize = Math.max(1, Math.min(outputs, LARGEST_BATCH, threads * perThread));
  const mostListed = Math.min(
    settings.maxCatThreshold,
    levelsOf(binnings).reduce((most, count) => Math.max(most, count)),
  );
  const records = new TreeRecords(batchSize, shape.leaves, mostListed, binnings, arena);
  const workspaceCount =
    batchSize > 1 ? 1 : workspacesPerTree(treeCost / steps, Math.min(threads, jointColumns.length));
  const run = runRecord(
    { columns, binnings, shape, rules, outputs, settings, workspaceCount },
    context,
  );

  const layOut = (own: readonly Column[]): Promise<WorkspaceLayout> =>
    layOutWorkspace(own, binnings, shape, executor);
  const budget = settings.histogramMemory * MEBIBYTE;
  const layouts: WorkspaceLayout[] = [];
  for (const own of divide(jointColumns, costs, workspaceCount)) layouts.push(await layOut(own));
  const mostWorkers = Math.min(threads, batchSize);
  const newWorkspaces = (): Uint32Array[] =>
    allocateWorkspaces(run, layouts, shape, budget / mostWorkers, arena);
  return batchSize > 1
    ? treeParallel(newWorkspaces, records, treeCost, batchSize, outputs, executor)
    : featureParallel(newWorkspaces(), records, treeCost, steps, executor);
}

/** Gives the columns, costliest first, each to the part that has the least so far. */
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
