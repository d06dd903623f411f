import { type Examples, varianceExplained } from "../examples.js";
import type { OutOfFoldStep } from "../step.js";
import { cellsOf, learnTable } from "./tables.js";

/** Trees learn up to so many levels well enough one at a time. */
export const FEW_LEVELS = 8;
/** Pairs are made of so many leading columns, and so many of them are kept, with as many features in all. */
const PAIRS = { columns: 10, most: 16, features: 48 };
/** Two columns that make fewer cells than this are no more than two splits. */
const LEAST_CELLS = 30;

function withLevels({ data }: Examples, columns: readonly number[], least: number): number[] {
  return columns.filter((column) => (data.schema.features[column].levels ?? 0) >= least);
}

export const categories: OutOfFoldStep = {
  mixes: false,
  learn: (examples, columns) =>
    withLevels(examples, columns, FEW_LEVELS + 1).map((column) =>
      learnTable(examples, cellsOf(examples, [column])),
    ),
};

/** Those pairs that explain the most beyond the better of their two columns. */
export const pairs: OutOfFoldStep = {
  mixes: true,
  learn(examples, columns) {
    const rated = (own: number[]): { cells: ReturnType<typeof cellsOf>; share: number } => {
      const cells = cellsOf(examples, own);
      return { cells, share: varianceExplained(examples, cells.ids, cells.count) };
    };
    const leading = withLevels(examples, columns, 2)
      .map((column) => ({ column, share: rated([column]).share }))
      .sort((a, b) => b.share - a.share)
      .slice(0, PAIRS.columns);
    return leading
      .flatMap((better, index) =>
        leading.slice(index + 1).map((other) => {
          const { cells, share } = rated([better.column, other.column].sort((a, b) => a - b));
          return { cells, gain: share - better.share };
        }),
      )
      .filter(({ cells, gain }) => gain > 0 && cells.count >= LEAST_CELLS)
      .sort((a, b) => b.gain - a.gain)
      .slice(0, Math.min(PAIRS.most, PAIRS.features / (examples.width + 1)))
      .map(({ cells }) => learnTable(examples, cells));
  },
};
