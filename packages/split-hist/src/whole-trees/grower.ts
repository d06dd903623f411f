// Grows whole trees in the kernels. Threads take a round's trees one each, or else one tree's features.

import type { FinderContext, TrainingRows } from "@gbt/core";
import type { GrowthRules, TreeGrower } from "@gbt/core/internal";
import { Scoring } from "@gbt/split-core/internal";
import { chooseCuts } from "../cuts.js";
import * as kernels from "../generated/kernels.js";
import { type HistSettings, MEBIBYTE } from "../parameters.js";
import { binColumns, type Column, joinColumns } from "./columns.js";
import { columnCost, mostJointCodes, rowsCost, shapeOf, teamSizeFor } from "./estimates.js";
import { WORK_CLAIMED, WORK_FINISHED } from "./layout.js";
import { layOutShare, type Share } from "./share.js";
import { TreeRecords } from "./tree-records.js";
import { allocateTeam, runRecord } from "./workspaces.js";

/** In nanoseconds: a thread's part of a batch, which holds up the event loop. */
const LONGEST_CALL = 1e7;
const LARGEST_BATCH = 64;
const MOST_STEPS = 1 << 20;
/** A thread polls for half a tree's time and this many nanoseconds more, at POLL_COST each. */
const LEAST_WAIT = 1e5;
const POLL_COST = 2;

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
  const claimed = arena.allocate(Uint32Array, 1);

  const layOut = (own: readonly Column[]): Promise<Share> =>
    layOutShare(own, binnings, shape, executor);
  const budget = settings.histogramMemory * MEBIBYTE;
  const shares: Share[] = [];
  for (const own of divide(joined, costs, members)) shares.push(await layOut(own));
  const mostWorkers = Math.min(threads, batchSize);
  const newTeam = (): Uint32Array[] =>
    allocateTeam(run, shares, shape, budget / mostWorkers, arena);
  /** One team, or else a workspace of its own for each thread. */
  const workspaces = newTeam();

  function growApart(count: number): Promise<void> {
    const workers = Math.min(count, threads);
    while (workspaces.length < workers) workspaces.push(...newTeam());
    claimed[0] = 0;
    const tasks = workspaces.slice(0, workers).map(({ byteOffset: workspace }) => ({
      workspace,
      trees: records.address,
      count,
      claimed: claimed.byteOffset,
    }));
    return executor.run(kernels.growTrees, tasks, count * treeCost);
  }

  const stepsPerCall = Math.min(MOST_STEPS, Math.ceil((steps * LONGEST_CALL) / treeCost));
  const patience = Math.ceil((LEAST_WAIT + Math.min(treeCost / 2, LONGEST_CALL)) / POLL_COST);
  function growTogether(firstStep: number): Promise<void> {
    if (firstStep === 0)
      for (const work of workspaces) work.fill(0, WORK_CLAIMED, WORK_FINISHED + 1);
    const tasks = workspaces.map(({ byteOffset: workspace }) => ({
      workspace,
      request: records.address,
      lastStep: firstStep + stepsPerCall - 1,
      patience,
    }));
    return executor
      .run(kernels.growTogether, tasks, Math.min(treeCost, LONGEST_CALL))
      .then(() => (records.nodeCount(0) > 0 ? undefined : growTogether(firstStep + stepsPerCall)));
  }

  if (batchSize === 1)
    return {
      batchSize,
      grow([request], margins) {
        records.write(0, request, margins);
        return growTogether(0).then(() => [records.read(0)]);
      },
    };

  /** The nodes of each output's last tree. Threads end at about the same time if the largest go first. */
  const sizes = new Uint32Array(outputs);
  return {
    batchSize,
    grow(requests, margins) {
      const sorted = requests.toSorted((a, b) => sizes[b.output] - sizes[a.output]);
      for (let place = 0; place < sorted.length; place++)
        records.write(place, sorted[place], margins);
      return growApart(sorted.length).then(() =>
        requests.map((request) => {
          const nodes = records.read(sorted.indexOf(request));
          sizes[request.output] = nodes.left.length;
          return nodes;
        }),
      );
    },
  };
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
