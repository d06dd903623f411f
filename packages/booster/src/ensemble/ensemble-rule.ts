import type { Rules, Tree } from "@gbt/model";
import { type BoosterSettings, dropoutParameters } from "../settings/parameters.js";
import { chooseDropped, dropoutFactors, dropsTrees } from "./dropout.js";

/** How a round's trees join the earlier ones. */
export interface EnsembleRule {
  /** The names of the settings that mean nothing under it. */
  readonly unused: readonly string[];
  /** The precision in which margins are held. */
  readonly sums: Rules["sums"];
  /** The indices of the trees that a round leaves out. */
  leftOut(trees: readonly Tree[], round: number): readonly number[];
  /** The factors on those when they return, and on the round's own. */
  factors(leftOut: number, eta: number): { readonly old: number; readonly fresh: number };
  /** A copy of the trees as they stand, if later rounds will change them. */
  snapshot(trees: readonly Tree[]): Tree[] | undefined;
  /** Margins for the training rows, where those that the finder adds its leaves to will not do. */
  ownMargins<Margins>(hold: () => Promise<Margins>): Promise<Margins> | undefined;
}

const additive: EnsembleRule = {
  unused: Object.keys(dropoutParameters),
  sums: "float32",
  leftOut: () => [],
  factors: () => ({ old: 1, fresh: 1 }),
  snapshot: () => undefined,
  ownMargins: () => undefined,
};

function dart(settings: BoosterSettings): EnsembleRule {
  return {
    unused: [],
    sums: "float64",
    leftOut: (trees, round) => chooseDropped(trees, round, settings),
    factors: (leftOut, eta) => dropoutFactors(leftOut, eta, settings),
    snapshot: (trees) => [...trees],
    // A finder cannot take a tree out of the margins again.
    ownMargins: (hold) => hold(),
  };
}

export function ensembleRuleOf(settings: BoosterSettings): EnsembleRule {
  return dropsTrees(settings) ? dart(settings) : additive;
}
