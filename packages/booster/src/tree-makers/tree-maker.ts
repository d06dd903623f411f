import type { Tree } from "@gbt/model";

/**
 * Grows each round's trees with the run's split finder, and adds them to the training margins.
 * One that holds those elsewhere copies them back only if they are scored.
 */
export interface TreeMaker {
  /** By output, then by place in its forest. All are fitted to the gradients at the present margins. */
  round(round: number, eta: number): Promise<Tree[]>;
  close(): Promise<void>;
}
