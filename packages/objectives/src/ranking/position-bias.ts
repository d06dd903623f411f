// A row is clicked if it is looked at, which depends on its position, and if it attracts, which depends
// on its features. The first of these chances, the position's propensity, is learned before training.
//
// Shallow trees fit the logarithm of the attraction by Poisson's loss. In each round a position's
// propensity is its clicks over its rows' total attraction, so it is not credited with their quality.
// The ranker's own scores would not do for that: as they overfit, the estimate runs away with them.
import { exp, exponentOf, type Objective, type Pilot, type RowBlock } from "@gbt/core";

/** Positions below this have a slot each. Later ones share one for each doubling. */
const OWN_SLOTS = 64;
/** With a first for negative numbers, which can only be a code. */
const SLOTS = OWN_SLOTS + 12;
/** The counts are each slot's clicks, then each slot's attraction, in whole numbers of this many to a row. */
const UNIT = 1 << 16;
/** A slot is taken to have had so many more clicks at the rate of the one before, which steadies a rare one. */
const PRIOR_CLICKS = 2 * UNIT;
/** Keeps the counts exact. */
const MAX_MARGIN = 8;
/** A leaf's hessian is the clicks that are expected in it. */
const SETTINGS = {
  rounds: 100,
  eta: 0.5,
  maxDepth: 3,
  minChildWeight: 20,
  maxDeltaStep: 1,
  baseScore: 0,
};

function slotOf(position: number): number {
  const whole = Math.round(position);
  if (whole < OWN_SLOTS) return Math.max(0, whole + 1);
  return Math.min(SLOTS - 1, OWN_SLOTS + 1 + exponentOf(whole / OWN_SLOTS));
}

/** Each row's slot: by the side column of this name, or else by its place in its group. */
export function slotsOf(
  { side, groups = Uint32Array.of(0) }: Pick<RowBlock, "side" | "groups">,
  column: string | undefined,
): Uint8Array {
  const positions = column === undefined ? undefined : side[column];
  const slots = new Uint8Array(groups[groups.length - 1]);
  for (let group = 0; group + 1 < groups.length; group++)
    for (let row = groups[group]; row < groups[group + 1]; row++)
      slots[row] = slotOf(positions ? positions[row] : 1 + row - groups[group]);
  return slots;
}

/** By slot. One that no row has gets 0. */
export async function learnPropensities(
  pilot: Pilot,
  column: string | undefined,
  isClick: (label: number) => boolean,
): Promise<readonly number[]> {
  const attractionAt = (margin: number): number => exp(Math.min(margin, MAX_MARGIN));
  let latest: readonly number[] = [];
  const clicks: Objective = {
    name: "position bias",
    link: "identity",
    scope: "group",
    tally: {
      length: 2 * SLOTS,
      add(block, counts) {
        const { margins, labels, weights, meanGroupWeight = 1 } = block;
        const slots = slotsOf(block, column);
        for (let row = 0; row < slots.length; row++) {
          const weight = weights ? (UNIT * weights[row]) / meanGroupWeight : UNIT / meanGroupWeight;
          if (isClick(labels[row])) counts[slots[row]] += Math.round(weight);
          counts[SLOTS + slots[row]] += Math.ceil(weight * attractionAt(margins[row]));
        }
      },
      finish(counts) {
        latest = propensitiesFrom(counts);
        return latest;
      },
    },
    gradients(block, { grad, hess }) {
      const { margins, labels, counts: propensities = [] } = block;
      const slots = slotsOf(block, column);
      for (let row = 0; row < slots.length; row++) {
        const expected = propensities[slots[row]] * attractionAt(margins[row]);
        grad[row] = expected - +isClick(labels[row]);
        hess[row] = expected;
      }
    },
  };
  await pilot.boost(clicks, SETTINGS);
  return latest;
}

function propensitiesFrom(counts: readonly number[]): number[] {
  const [clicks, attractions] = [counts.slice(0, SLOTS), counts.slice(SLOTS)];
  const sum = (terms: number[]): number => terms.reduce((total, term) => total + term);
  let rate = (sum(clicks) + 1) / sum(attractions);
  return attractions.map((attraction, slot) => {
    if (attraction === 0) return 0;
    rate = (clicks[slot] + PRIOR_CLICKS) / (attraction + PRIOR_CLICKS / rate);
    return rate;
  });
}

/** For the model's record: those of the slots that occur, over the greatest. */
export function relativePropensities(propensities: readonly number[]): number[] {
  const greatest = Math.max(...propensities);
  return propensities.filter(Boolean).map((own) => Math.round((1e4 * own) / greatest) / 1e4);
}
