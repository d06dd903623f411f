import type { Derivation } from "@gbt/model";
import type { Examples } from "./examples.js";

/** What is to be derived, without what is learned for it. */
export type Formula = Pick<Derivation, "kind" | "columns">;

export interface Learned {
  readonly derivation: Derivation;
  /** The training rows' features, row-major. None has been learned from its own row's label. */
  readonly values: Float32Array;
}

/** One way to derive features. */
export interface Step {
  /** Whether a feature of it may come from several columns. */
  readonly mixes: boolean;
  /** From some of these columns. */
  learn(examples: Examples, columns: readonly number[]): Learned[] | Promise<Learned[]>;
}
