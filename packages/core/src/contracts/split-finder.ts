import type { Executor } from "../execution/executor.js";
import type { Storage } from "../execution/storage.js";
import type { Collective } from "../processes/collective.js";
import type { Settings } from "./objective.js";
import type { Feature } from "./schema.js";

export interface GradientSum {
  readonly grad: number;
  readonly hess: number;
}

/** What shapes leaf weights and gains. Each is a float32 value, as in XGBoost. */
export interface Regularisation {
  readonly lambda: number;
  readonly alpha: number;
  readonly maxDeltaStep: number;
  readonly minChildWeight: number;
}

/** What an entry that a sparse row does not store stands for. */
export type Absent = "missing" | "zero";

/** Compressed sparse rows: row r has the entries from `offsets[r]` to `offsets[r + 1]`. */
export interface SparseRows {
  readonly offsets: Uint32Array;
  /** Each entry's feature, ascending within its row. */
  readonly indices: Uint32Array;
  /** A stored NaN is missing, whatever `absent` says. */
  readonly values: Float32Array;
  readonly absent: Absent;
}

/** This process's training rows. All have positive weight. */
export interface TrainingRows {
  readonly features: readonly Feature[];
  readonly rows: number;
  /** The global index of this process's first row, and the rows in all processes. */
  readonly offset: number;
  readonly totalRows: number;
  readonly weights?: Float32Array;
  /** Present if the data is sparse. `batches` then spells out the same rows in full. */
  readonly sparse?: SparseRows;
  /**
   * A fresh pass over the values: row-major, NaN for missing, categories as codes, at most
   * `maxRows` rows at a time. A batch is valid until the next is asked for.
   */
  batches(maxRows: number): Iterable<Float32Array> | AsyncIterable<Float32Array>;
}

/**
 * Rows are counted in the low bits of the integer hessians. Every drawn row's is a multiple of
 * 2^`bits`, and the finder adds 1 to it. A sum of `enough` or more has all the rows that any rule asks for.
 */
export interface RowCounting {
  readonly bits: number;
  readonly enough: number;
}

/** LightGBM's rules for dividing a feature's categories freely. */
export interface CategorySmoothing {
  readonly catSmooth: number;
  readonly catL2: number;
  readonly minDataPerGroup: number;
}

export interface FinderContext {
  readonly executor: Executor;
  readonly collective: Collective;
  /** Where to keep what does not fit in the arena, if there is anywhere. */
  readonly storage?: Storage;
  readonly regularisation: Regularisation;
  /** A split's gain must be greater than this. */
  readonly minGain: number;
  /** Asks for gains in float64. Otherwise they are rounded as XGBoost's are, which decides near ties. */
  readonly preciseGains?: boolean;
  /**
   * With monotone constraints, one entry per feature: 1 if a split's right child may not weigh less
   * than its left, −1 for the reverse, and 0 if either may.
   */
  readonly monotone?: readonly number[];
  /** With "heavier", a split whose rows have no missing value sends one to the side of the larger hessian. */
  readonly unseenMissing?: "fixed" | "heavier";
  /** Above 1, each tree is fitted to so many outputs at once, and a gain is the sum of theirs. */
  readonly outputs?: number;
  /** Asks for one candidate for each node and feature, drawn by the query's `key`. */
  readonly extraTrees?: boolean;
  /** The least number of drawn rows on each side of a split. */
  readonly minDataInLeaf?: number;
  readonly smoothing?: CategorySmoothing;
  /** Present if either of those two needs rows to be counted. */
  readonly counting?: RowCounting;
}

/**
 * The derivatives that one tree is fitted to. For a model that is the same under any division of
 * the work, sum them as integers: multiply by the scale and round to nearest, but round a positive
 * hessian to at least 1. The scales are powers of two under which no sum leaves 63 bits.
 */
export interface TreeGradients {
  /** (gradient, hessian) for each row, weighted, in the arena. Rows not sampled hold zeros. */
  readonly pairs: Float32Array;
  readonly gradScale: number;
  readonly hessScale: number;
  /** Under a context's `outputs`: those of the second output and on. Only the first count rows. */
  readonly others?: readonly TreeGradients[];
}

export interface NodeQuery {
  readonly node: number;
  /** The features to try, ascending; a subset of the tree's, which may be empty. */
  readonly features: readonly number[];
  /** Leaf weights, the node's own included, are clamped to these before they are scored. */
  readonly bounds: readonly [lower: number, upper: number];
  /** With several outputs and monotone constraints: each output's two bounds, in place of those. */
  readonly outputBounds?: readonly number[];
  /** Under `extraTrees`: `random(key, feature)` chooses the feature's candidate. */
  readonly key?: number;
  /** True when this node's children will be leaves whatever happens. */
  readonly last: boolean;
}

/** The listed category codes, ascending, go to `side`; the others go the other way. */
export interface CategorySet {
  readonly side: "left" | "right";
  readonly codes: readonly number[];
}

export interface Split {
  readonly feature: number;
  /** For a numeric feature a threshold: values below it go left. */
  readonly rule: number | CategorySet;
  readonly missingLeft: boolean;
  readonly gain: number;
  /** With several outputs, the sums over all of them. */
  readonly left: GradientSum;
  readonly right: GradientSum;
  /** What it adds to `lambda` in its two children's weights. */
  readonly extraLambda?: number;
  /** For a query with `outputBounds`: each side's gradient and hessian, output after output. */
  readonly outputSums?: Readonly<Record<"left" | "right", ArrayLike<number>>>;
}

/** An order to move a node's rows into two new nodes, by the split that was found for it. */
export interface Expansion {
  readonly node: number;
  readonly left: number;
  readonly right: number;
}

export interface Leaf {
  readonly node: number;
  readonly value: number;
}

/** A finder's state for one data set. It knows which rows each node holds. */
export interface SplitSearch {
  /**
   * Puts every row in node 0, and returns their sum. `features` are all that the tree may use.
   * `root` is what `findSplits` will be asked first, for a finder that saves a wait by starting on it.
   */
  startTree(
    gradients: TreeGradients,
    features: readonly number[],
    root?: NodeQuery,
  ): Promise<GradientSum>;
  /** Each node's best split, or null. Asked for the root, or for all children just made. */
  findSplits(nodes: readonly NodeQuery[]): Promise<(Split | null)[]>;
  applySplits(expansions: readonly Expansion[]): Promise<void>;
  /** Adds each leaf's value to `margins[row × outputs + output]` of its rows, in float32. */
  finishTree(
    leaves: readonly Leaf[],
    margins: Float32Array,
    output: number,
    outputs: number,
  ): Promise<void>;
  /** One more search of the same rows, if there is room, whose tree may grow at the same time. It needs no closing. */
  another?(): SplitSearch | undefined;
  /** Called once when the run ends, however it ends: lets go of files or a device. */
  close?(): Promise<void>;
}

/** A way to find splits. The booster decides which nodes grow; the finder owns the rows. */
export interface SplitFinder {
  /** Recorded in the model, as are the parameters. */
  readonly name: string;
  /** What to call it in messages, if it records another finder's name. */
  readonly label?: string;
  readonly parameters?: Settings;
  /** Whatever is not declared here is refused by name. */
  readonly supports: {
    readonly categorical?: boolean;
    readonly sparse?: boolean;
    readonly monotone?: boolean;
    readonly unseenMissing?: boolean;
    /** A context's `outputs`. */
    readonly severalOutputs?: boolean;
    readonly extraTrees?: boolean;
    readonly minDataInLeaf?: boolean;
    readonly smoothing?: boolean;
    readonly distributed?: boolean;
    /** Whether it keeps to a storage's limit, by leaving what is in the arena within `arena.free`. */
    readonly memoryLimit?: boolean;
  };
  /** If true, `gamma` prunes the grown tree from its leaves up, instead of stopping growth. */
  readonly prunesAfterGrowth?: boolean;
  prepare(data: TrainingRows, context: FinderContext): Promise<SplitSearch>;
}

/** Each output's derivatives, the first included. */
export function outputsIn(gradients: TreeGradients): readonly TreeGradients[] {
  return gradients.others ? [gradients, ...gradients.others] : [gradients];
}

export function isSparse(values: Float32Array | SparseRows): values is SparseRows {
  return !(values instanceof Float32Array);
}
