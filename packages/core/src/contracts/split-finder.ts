import type { Executor } from "../execution/executor.js";
import type { Storage } from "../execution/storage.js";
import type { Collective } from "../processes/collective.js";
import type { Settings } from "./objective.js";
import type { Feature } from "./schema.js";

/** The derivatives of some rows, added up. */
export interface GradientSum {
  /** The sum of the weighted gradients. */
  readonly grad: number;
  /** The sum of the weighted hessians. */
  readonly hess: number;
}

/** What shapes leaf weights and gains. Each is a float32 value, as in XGBoost. */
export interface Regularisation {
  /** The L2 penalty on leaf weights, which adds to a hessian sum. */
  readonly lambda: number;
  /** The L1 penalty, by which a gradient sum is shrunk towards 0. */
  readonly alpha: number;
  /** The largest size of a leaf weight; 0 for no limit. */
  readonly maxDeltaStep: number;
  /** The least hessian sum on each side of a split. */
  readonly minChildWeight: number;
}

/** What an entry that a sparse row does not store stands for. */
export type Absent = "missing" | "zero";

/** Compressed sparse rows: row r has the entries from `offsets[r]` to `offsets[r + 1]`. */
export interface SparseRows {
  /** Where each row's entries start, then where the last ends. */
  readonly offsets: Uint32Array;
  /** Each entry's feature, ascending within its row. */
  readonly indices: Uint32Array;
  /** A stored NaN is missing, whatever `absent` says. */
  readonly values: Float32Array;
  /** What the other entries stand for. */
  readonly absent: Absent;
}

/** This process's training rows. All have positive weight. */
export interface TrainingRows {
  /** One for each value of a row. A categorical one has `levels`. */
  readonly features: readonly Feature[];
  /** How many this process has. */
  readonly rows: number;
  /** The global index of this process's first row. */
  readonly offset: number;
  /** The rows in all processes. */
  readonly totalRows: number;
  /** One a row. Absent when all are 1. The derivatives are weighted already. */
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
  /** How many low bits hold the count. */
  readonly bits: number;
  /** The integer hessian sum from which the count need not be read. */
  readonly enough: number;
}

/** LightGBM's rules for dividing a feature's categories freely. */
export interface CategorySmoothing {
  /** A category with fewer rows is never listed, and the others are ordered with this added to their hessians. */
  readonly catSmooth: number;
  /** Adds to `lambda` for such a split. */
  readonly catL2: number;
  /** Neighbours in that order stay together until they have this many rows. */
  readonly minDataPerGroup: number;
}

/** What holds for every search of a run. */
export interface FinderContext {
  /** The run's arena and threads. */
  readonly executor: Executor;
  /** Every sum over rows must be added up over its processes. */
  readonly collective: Collective;
  /** Where to keep what does not fit in the arena, if there is anywhere. */
  readonly storage?: Storage;
  /** The penalties that gains are scored under. */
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
  /** Present if categories are to be divided by LightGBM's rules. */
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
  /** The factor that makes a gradient an integer. */
  readonly gradScale: number;
  /** The same for a hessian. */
  readonly hessScale: number;
  /** Under a context's `outputs`: those of the second output and on. Only the first count rows. */
  readonly others?: readonly TreeGradients[];
}

/** A node whose best split is wanted. */
export interface NodeQuery {
  /** Its number: 0 for the root, and otherwise as an `Expansion` gave it. */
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
  /** Where the listed ones go. */
  readonly side: "left" | "right";
  /** Ascending. */
  readonly codes: readonly number[];
}

/** The best way to divide a node's rows. */
export interface Split {
  /** Its index among the training features. */
  readonly feature: number;
  /** For a numeric feature a threshold: values below it go left. */
  readonly rule: number | CategorySet;
  /** Whether rows without a value go left. */
  readonly missingLeft: boolean;
  /** The children's scores less the node's, without the paper's ½, as in XGBoost. */
  readonly gain: number;
  /** The sums of the left child's rows: with several outputs, over all of them. */
  readonly left: GradientSum;
  /** The same for the right child's. */
  readonly right: GradientSum;
  /** What it adds to `lambda` in its two children's weights. */
  readonly extraLambda?: number;
  /** For a query with `outputBounds`: each side's gradient and hessian, output after output. */
  readonly outputSums?: Readonly<Record<"left" | "right", ArrayLike<number>>>;
}

/** An order to move a node's rows into two new nodes, by the split that was found for it. */
export interface Expansion {
  /** The node to split. */
  readonly node: number;
  /** The number that its left child takes. */
  readonly left: number;
  /** The right child's, which is one more. */
  readonly right: number;
}

/** A finished tree's leaf. */
export interface Leaf {
  /** A node that was not split. */
  readonly node: number;
  /** What its rows' margins gain. The learning rate is in it. */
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
  /** Moves each node's rows into its two children. */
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
  /** Recorded in the model, as are its parameters. */
  readonly name: string;
  /** What to call it in messages, if it records another finder's name. */
  readonly label?: string;
  /** Its own settings, such as `maxBin`. */
  readonly parameters?: Settings;
  /** Whatever is not declared here is refused by name. */
  readonly supports: {
    /** Features that have `levels`. */
    readonly categorical?: boolean;
    /** Rows that have `sparse`. */
    readonly sparse?: boolean;
    /** A context's `monotone`, and a query's `bounds`. */
    readonly monotone?: boolean;
    /** A context's `unseenMissing`. */
    readonly unseenMissing?: boolean;
    /** A context's `outputs`. */
    readonly severalOutputs?: boolean;
    /** A context's `extraTrees`. */
    readonly extraTrees?: boolean;
    /** A context's `minDataInLeaf`. */
    readonly minDataInLeaf?: boolean;
    /** A context's `smoothing`. */
    readonly smoothing?: boolean;
    /** A collective of several processes. */
    readonly distributed?: boolean;
    /** Whether it keeps to a storage's limit, by leaving what is in the arena within `arena.free`. */
    readonly memoryLimit?: boolean;
  };
  /** If true, `gamma` prunes the grown tree from its leaves up, instead of stopping growth. */
  readonly prunesAfterGrowth?: boolean;
  /** Called once for a run. Reads the rows, and gives the search that all its trees use. */
  prepare(data: TrainingRows, context: FinderContext): Promise<SplitSearch>;
}

/** Each output's derivatives, the first included. */
export function outputsIn(gradients: TreeGradients): readonly TreeGradients[] {
  return gradients.others ? [gradients, ...gradients.others] : [gradients];
}

/** Tells sparse rows from a row-major array. */
export function isSparse(values: Float32Array | SparseRows): values is SparseRows {
  return !(values instanceof Float32Array);
}
