// The two ways in which threads share whole trees: a round's trees one each, or one tree's features.
import type { Executor, GrownNodes, TreeGrower, TreeRequest } from "@gbt/core";
import * as kernels from "../generated/kernels.js";
import { WORK_CLAIMED, WORK_FINISHED } from "./layout.js";
import type { TreeRecords } from "./tree-records.js";

/** In nanoseconds: a thread's part of a batch, which holds up the event loop. */
export const LONGEST_CALL = 1e7;
const MOST_STEPS = 1 << 20;
/** A thread polls for half a tree's time and this many nanoseconds more, at POLL_COST each. */
const LEAST_WAIT = 1e5;
const POLL_COST = 2;

/** Each thread takes whole trees, in a workspace of its own. */
export function treeParallel(
  newWorkspaces: () => Uint32Array[],
  records: TreeRecords,
  treeCost: number,
  batchSize: number,
  outputs: number,
  executor: Executor,
): TreeGrower {
  const claimed = executor.arena.allocate(Uint32Array, 1);
  const tasks = Array.from({ length: Math.min(batchSize, executor.threads) }, () => ({
    workspace: newWorkspaces()[0].byteOffset,
    trees: records.address,
    count: 0,
    claimed: claimed.byteOffset,
  }));
  /** The nodes of each output's last tree. Threads end at about the same time if the largest go first. */
  const sizes = new Uint32Array(outputs);
  const bySize = (a: TreeRequest, b: TreeRequest): number => sizes[b.output] - sizes[a.output];

  function readAll(requests: readonly TreeRequest[], sorted: readonly TreeRequest[]): GrownNodes[] {
    const grown: GrownNodes[] = [];
    for (const request of requests) {
      const place = sorted.indexOf(request);
      sizes[request.output] = records.nodeCount(place);
      grown.push(records.read(place));
    }
    return grown;
  }

  return {
    batchSize,
    grow(requests, margins) {
      const sorted = requests.toSorted(bySize);
      const count = sorted.length;
      for (let place = 0; place < count; place++) records.write(place, sorted[place], margins);
      for (const task of tasks) task.count = count;
      claimed[0] = 0;
      return executor
        .run(kernels.growTrees, tasks.slice(0, count), count * treeCost)
        .then(() => readAll(requests, sorted));
    },
  };
}

/** The workspaces share each tree, which takes about so many `steps`. */
export function featureParallel(
  workspaces: readonly Uint32Array[],
  records: TreeRecords,
  treeCost: number,
  steps: number,
  executor: Executor,
): TreeGrower {
  const stepsPerCall = Math.min(MOST_STEPS, Math.ceil((steps * LONGEST_CALL) / treeCost));
  const mostPolls = Math.ceil((LEAST_WAIT + Math.min(treeCost / 2, LONGEST_CALL)) / POLL_COST);
  const tasks = workspaces.map(({ byteOffset: workspace }) => ({
    workspace,
    request: records.address,
    lastStep: 0,
    mostPolls,
  }));

  function growUpTo(lastStep: number): Promise<GrownNodes[]> {
    for (const task of tasks) task.lastStep = lastStep;
    return executor
      .run(kernels.growSharedTree, tasks, Math.min(treeCost, LONGEST_CALL))
      .then(() =>
        records.nodeCount(0) > 0 ? [records.read(0)] : growUpTo(lastStep + stepsPerCall),
      );
  }

  return {
    batchSize: 1,
    grow(requests, margins) {
      records.write(0, requests[0], margins);
      for (const work of workspaces) work[WORK_CLAIMED] = work[WORK_FINISHED] = 0;
      return growUpTo(stepsPerCall - 1);
    },
  };
}
