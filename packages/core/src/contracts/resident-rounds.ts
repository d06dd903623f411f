// How the booster trains on a device that keeps the rows' margins and derivatives in its own memory.
import type { Formula } from "./accelerated.js";
import type {
  FinderContext,
  GradientSum,
  Leaf,
  NodeQuery,
  SplitSearch,
  TrainingRows,
} from "./split-finder.js";

/** All that the derivatives depend on. The arrays are row-major, and are copied to the device. */
export interface ResidentLoss {
  readonly formula: Formula;
  readonly outputs: number;
  /** Those that the first round starts from. */
  readonly margins: Float32Array;
  readonly labels: Float32Array;
  /** The weights of rows with this label are multiplied by the factor, a float32. */
  readonly positiveLabel: number;
  readonly positiveFactor: number;
  /** A tree's scales give its largest derivatives so many bits. */
  readonly rowBits: number;
}

/** Takes each row for which `extendKey(key, its global index)` is at most `lastKept`. */
export interface UniformDraw {
  readonly key: number;
  readonly lastKept: number;
}

/** Grows one tree after another, as a `SplitSearch` does. */
export interface ResidentSearch extends Pick<SplitSearch, "findSplits" | "applySplits"> {
  /** If any derivative of the output is not finite, the sums are NaN and no split is found. */
  startTree(
    output: number,
    draw: UniformDraw,
    features: readonly number[],
    root: NodeQuery,
  ): Promise<GradientSum>;
  /** Frees the search for the next tree. Gives what adds this one's leaves to the margins, at any later time. */
  endTree(): (leaves: readonly Leaf[]) => void;
}

export interface ResidentRounds {
  /** At least one. Trees that grow at the same time share their waits for the device. */
  readonly searches: readonly ResidentSearch[];
  /** Takes the derivatives at the present margins. */
  derive(): void;
  /** Only while no tree is growing. */
  readMargins(out: Float32Array): Promise<void>;
  /** A tree that is still growing then fails. */
  close(): void;
}

/**
 * Hangs on a finder's `prepare`, as `wholeTrees` does. It gives the trees that `prepare` would, bit for
 * bit, or nothing for data that it does not suit. A round has so many `trees`.
 */
export interface KeepsRounds {
  readonly residentRounds?: (
    data: TrainingRows,
    context: FinderContext,
    loss: ResidentLoss,
    trees: number,
  ) => Promise<ResidentRounds | undefined>;
}
