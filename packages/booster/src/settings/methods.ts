import type { BoosterSettings } from "./parameters.js";

export interface BoostingMethod {
  /** Where its defaults differ from the declared ones. */
  readonly defaults: Partial<BoosterSettings>;
  /** As in a finder's context, for labels of the usual scale. */
  readonly minGain: number;
  readonly preciseGains: boolean;
  /** Whether splits are fitted under the rows' weights, and the leaves only afterwards. */
  readonly refitsLeaves: boolean;
  /** Whether classes start from the logarithms of their very shares, without XGBoost's smoothing. */
  readonly exactPriors: boolean;
}

const newton: BoostingMethod = {
  defaults: {},
  minGain: Math.fround(1e-6),
  preciseGains: false,
  refitsLeaves: false,
  exactPriors: false,
};

const gradient: BoostingMethod = {
  defaults: { lambda: 0, minChildWeight: 0 },
  // Classic GBDT has no least gain, but rounding errors need no splits.
  minGain: 1e-12,
  preciseGains: true,
  refitsLeaves: true,
  exactPriors: true,
};

/** Takes a value that has yet to be checked. */
export function methodOf(boosting: unknown): BoostingMethod {
  return boosting === "gradient" ? gradient : newton;
}
