// Grows whole trees in the kernels. Threads take a round's trees one each, or else one tree's features.
import type { FinderContext, TrainingRows } from "@gbt/core";
import type { GrowthRules, TreeGrower } from "@gbt/core/internal";
import { Scoring } from "@gbt/split-core/internal";
import { chooseCuts } from "../cuts.js";
import * as kernels from "../generated/kernels.js";
import { type HistSettings, MEBIBYTE } from "../parameters.js";
import { binColumns, type Column, joinColumns } from "./columns.js";
import { columnCost, mostJointCodes, rowsCost, shapeOf } from "./estimates.js";
import { layOutShare, type Share } from "./share.js";
import { TreeRecords } from "./tree-records.js";
import { allocateTeam, runRecord } from "./workspaces.js";

/** In nanoseconds: a thread's part of a batch, which holds up the event loop. */
const LONGEST_CALL = 1e7;
const LARGEST_BATCH = 64;
/** The least work, in nanoseconds, that each step must take off the calling thread to repay a helper. */
export const TEAMS = { leastSaving: Number((globalThis as any).LS ?? 6000) };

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
  const shape = shapeOf(rows, rules);
  const binnings = await chooseCuts(data, settings.maxBin, context);
  const columns = await binColumns(data, binnings, executor);
  const joined = await joinColumns(columns, rows, mostJointCodes(shape), executor);
  const levels = binnings.map(({ bins, cuts }) => (cuts ? 0 : bins));
  const scoring = new Scoring(levels, settings, context);

  const costs = joined.map(({ features }) =>
    columnCost(
      features.map((feature) => binnings[feature]),
      shape,
    ),
  );
  const divisible = costs.reduce((sum, cost) => sum + cost);
  const treeCost = divisible + rowsCost(shape);
  const steps = rules.leafWise ? shape.leaves : shape.levels;
  let teamSize = 1;
  const savingOf = (size: number): number => divisible / (size * (size + 1) * steps);
  while (teamSize < Math.min(threads, joined.length) && savingOf(teamSize) >= TEAMS.leastSaving)
    teamSize++;
  const perThread = Math.floor(LONGEST_CALL / treeCost);
  const batchSize = Math.max(1, Math.min(outputs, LARGEST_BATCH, threads * perThread));
  const mostListed = Math.min(
    settings.maxCatThreshold,
    levels.reduce((most, count) => Math.max(most, count)),
  );
  const records = new TreeRecords(batchSize, shape.leaves, mostListed, binnings, arena);
  const members = batchSize > 1 ? 1 : teamSize;
  const run = runRecord({ columns, binnings, shape, rules, outputs, scoring, members }, context);
  const claimed = arena.allocate(Uint32Array, 1);

  const layOut = (own: readonly Column[]): Promise<Share> =>
    layOutShare(own, binnings, rows, executor);
  const budget = settings.histogramMemory * MEBIBYTE;
  /** Workspaces are made when first needed: those that have all features, and a team. */
  const alone: number[] = [];
  let whole: Share | undefined;
  let team: number[] | undefined;

  async function growAlone(count: number, workers: number): Promise<void> {
    whole ??= await layOut(joined);
    while (alone.length < workers)
      alone.push(
        ...allocateTeam(run, [whole], shape, budget / Math.min(threads, batchSize), arena),
      );
    if (perThread === 0) return growInSteps(alone);
    claimed[0] = 0;
    const tasks = alone.slice(0, workers).map((workspace) => ({
      workspace,
      trees: records.address,
      count,
      claimed: claimed.byteOffset,
    }));
    await executor.run(kernels.growTrees, tasks, count * treeCost);
  }

  async function growInSteps(members: readonly number[]): Promise<void> {
    const tasks = members.map((workspace) => ({
      workspace,
      request: records.address,
      first: true,
    }));
    while (records.nodeCount(0) === 0) {
      await executor.run(kernels.growStep, tasks, Math.max(treeCost / steps, 3e4));
      for (const task of tasks) task.first = false;
    }
  }

  async function growTogether(): Promise<void> {
    if (!team) {
      const shares: Share[] = [];
      for (const own of divide(joined, costs, teamSize)) shares.push(await layOut(own));
      team = allocateTeam(run, shares, shape, budget, arena);
    }
    await growInSteps(team);
  }

  return {
    batchSize,
    async grow(requests, margins) {
      const count = requests.length;
      for (let index = 0; index < count; index++) records.write(index, requests[index], margins);
      // A team repeats some work in each member, so it waits until all have a thread.
      const ready = count > 1 || teamSize > 1 ? executor.threadsReady(count * treeCost) : 1;
      if (count === 1 && teamSize > 1 && ready >= teamSize) await growTogether();
      else await growAlone(count, Math.min(count, ready));
      return requests.map((_, index) => records.read(index));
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
