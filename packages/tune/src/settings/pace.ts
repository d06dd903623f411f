// Plans a run's learning rates from the time that its rounds have taken.

/** Short of time, a rate rises to at most the first of these, or to the second times itself. */
const LARGEST_RATE = { eta: 0.3, factor: 3.5 };
/** A rising rate, as shares of its mean. */
const RISE = { first: 0.25, last: 1.75 };
/** A rate strays from that rise by at most this factor. */
const MOST_MADE_UP = 1.25;

export class Pace {
  readonly #deadline: number;
  readonly #seen: { readonly round: number; readonly time: number }[] = [];

  /** Times are by `performance.now()`. */
  constructor(deadline: number) {
    this.#deadline = deadline;
  }

  note(round: number, time: number): void {
    this.#seen.push({ round, time });
  }

  /** How many more rounds there is time for; NaN after only one. The earlier half is left out, since code starts slowly. */
  get roundsLeft(): number {
    const last = this.#seen[this.#seen.length - 1];
    const from = this.#seen.findLast(({ round }) => 2 * round <= last.round) ?? this.#seen[0];
    return ((this.#deadline - last.time) * (last.round - from.round)) / (last.time - from.time);
  }
}

/** The rate of a run that is short of time, until its pace is known. */
export function firstRate(eta: number): number {
  return rounded(RISE.first * eta);
}

/**
 * The rate that follows those `taken`, in a run of `affordable` rounds. Their mean is to be `eta`, or as
 * much more as goes the distance of the `usual` rounds. They rise, since a tree's error is in
 * proportion to its step, and the first gradients are the largest.
 */
export function plannedRate(
  eta: number,
  usual: number,
  taken: readonly number[],
  affordable: number,
): number {
  const distance = eta * Math.max(usual, affordable);
  const share = RISE.first + ((RISE.last - RISE.first) * taken.length) / affordable;
  const asPlanned = (share * distance) / affordable;
  // The pace changes, so the rounds that are left make up for those that are past.
  const left = distance - taken.reduce((sum, rate) => sum + rate, 0);
  const needed = (left / (affordable - taken.length)) * (share / ((share + RISE.last) / 2));
  const rate = Math.max(asPlanned / MOST_MADE_UP, Math.min(asPlanned * MOST_MADE_UP, needed));
  return rounded(Math.min(rate, Math.max(LARGEST_RATE.eta, LARGEST_RATE.factor * eta)));
}

function rounded(rate: number): number {
  return Number(rate.toPrecision(2));
}
