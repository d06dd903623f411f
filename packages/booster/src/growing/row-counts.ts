// Histograms have no field for a number of rows. Where a rule needs one, each drawn row's integer
// hessian is rounded so that its low bits are free, and the finder counts the row there.
import {
  exponentOf,
  type FinderContext,
  powerOfTwo,
  type RowCounting,
  type TreeGrower,
} from "@gbt/core";
import * as kernels from "../generated/kernels.js";
import { type Gradients, rowBitsOf } from "../gradients/gradients.js";
import type { Run } from "../rows/run.js";

/**
 * A count has so many bits beyond those of the largest limit. It may then wrap round, but is taken
 * for too few only if it lands below that limit, and its rows' mean hessian is under 1/256 of the largest.
 */
const SPARE_BITS = 8;
const LEAST_HESSIAN_BITS = 12;
/** Rough nanoseconds per row. */
const ROUNDING_COST = 0.7;

type RowRules = Pick<FinderContext, "minDataInLeaf" | "smoothing" | "counting">;

export function rowRulesOf({ rows, position: { totalRows }, plan }: Run): RowRules {
  const { minDataInLeaf, catSmooth, catL2, minDataPerGroup } = plan.settings;
  const smooths =
    catSmooth + catL2 + minDataPerGroup > 0 && rows.features.some(({ levels }) => levels);
  // No limit can be met beyond the rows that there are.
  const [inLeaf, perGroup] = [minDataInLeaf, minDataPerGroup].map((limit) =>
    Math.min(limit, totalRows + 1),
  );
  const most = Math.max(inLeaf, smooths ? Math.max(perGroup, Math.ceil(catSmooth)) : 0);
  return {
    minDataInLeaf: inLeaf,
    smoothing: smooths
      ? { catSmooth, catL2: Math.fround(catL2), minDataPerGroup: perGroup }
      : undefined,
    counting: most > 1 ? countingUpTo(Math.min(most, totalRows + 1), totalRows) : undefined,
  };
}

function countingUpTo(most: number, rows: number): RowCounting {
  const rowBits = rowBitsOf(rows);
  const needed = Math.min(exponentOf(rows), exponentOf(most) + SPARE_BITS) + 1;
  return {
    bits: Math.min(needed, rowBits - LEAST_HESSIAN_BITS),
    enough: most * powerOfTwo(rowBits),
  };
}

/** The same grower, after each tree's hessians have been rounded in place. */
export function withRowCounts(
  grower: TreeGrower,
  { bits }: RowCounting,
  { rows, executor }: Run,
  source: Gradients,
): TreeGrower {
  const blocks = source.blocksFor(1);
  return {
    ...grower,
    async grow(requests, margins) {
      const tasks = requests.flatMap(({ gradients: { pairs, hessScale } }) =>
        blocks.map(([first, end]) => ({
          pairs: pairs.byteOffset + 8 * first,
          rows: end - first,
          unit: powerOfTwo(bits) / hessScale,
        })),
      );
      await executor.run(kernels.roundHessians, tasks, requests.length * rows.rows * ROUNDING_COST);
      return grower.grow(requests, margins);
    },
  };
}
