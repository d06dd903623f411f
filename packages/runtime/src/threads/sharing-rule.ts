/** Each way is judged by the median of this many steps. */
const TRIAL_STEPS = 5;
/** A trial ends early once so many steps have each been slower than the other way's by this factor. */
const CLEAR_LOSS = { steps: 2, factor: 1.2 };
/** The first trial comes after this many steps, and each later one after so many times more. */
const FIRST_WAIT = 8;
const WAIT_GROWTH = 8;
/** In milliseconds. Steps as long as this always gain from threads. */
const LONG_STEP = 20;
/** The way in use is given up only for one that is faster by this factor. */
const CLEAR_GAIN = 0.95;
/** A step this much longer than usual has stalled. Once may be the garbage collector. */
const STALL = { factor: 2, milliseconds: 1 };
/** In milliseconds. Two stalls within this time mean that a thread lost its core, and the run goes alone for as long. */
const ALONE_AFTER_STALLS = 8;
const USUAL_DRIFT = 1.1;

/**
 * Decides whether like steps should be shared among threads, by trying the other way now and then.
 * What sharing costs cannot be foreseen: cores may be far apart, or busy with other programs.
 */
export class SharingRule {
  #prefersSharing = true;
  /** In milliseconds: a usual step, the shared steps since one stalled, and how much longer to go alone. */
  #usual = Infinity;
  #sinceStall = Infinity;
  #aloneFor = 0;
  #recent: number[] = [];
  #wait = FIRST_WAIT;
  #untilTrial = FIRST_WAIT;
  /** During a trial: the time of a step before it. */
  #baseline?: number;

  get shares(): boolean {
    return this.#prefersSharing && this.#aloneFor <= 0;
  }

  note(milliseconds: number): void {
    if (this.#aloneFor > 0) {
      this.#aloneFor -= milliseconds;
      return;
    }
    if (this.#prefersSharing) this.#watchForStalls(milliseconds);
    if (this.#recent.push(milliseconds) > TRIAL_STEPS) this.#recent.shift();
    const lost =
      this.#baseline !== undefined &&
      this.#recent.length >= CLEAR_LOSS.steps &&
      Math.min(...this.#recent) > CLEAR_LOSS.factor * this.#baseline;
    if (lost || --this.#untilTrial === 0) this.#switchTrial();
  }

  #watchForStalls(milliseconds: number): void {
    const stalled = milliseconds > STALL.factor * this.#usual + STALL.milliseconds;
    if (stalled && this.#sinceStall < ALONE_AFTER_STALLS && this.#usual < ALONE_AFTER_STALLS / 2)
      this.#aloneFor = ALONE_AFTER_STALLS;
    this.#sinceStall = stalled ? 0 : this.#sinceStall + milliseconds;
    this.#usual = Math.min(milliseconds, USUAL_DRIFT * this.#usual);
  }

  /** Begins a trial, or ends one. */
  #switchTrial(): void {
    const usual = this.#recent.sort((a, b) => a - b)[this.#recent.length >> 1];
    this.#recent = [];
    if (this.#baseline === undefined && !(this.#prefersSharing && usual > LONG_STEP)) {
      this.#baseline = usual;
      this.#prefersSharing = !this.#prefersSharing;
      this.#untilTrial = TRIAL_STEPS;
      return;
    }
    if (this.#baseline !== undefined && usual > CLEAR_GAIN * this.#baseline)
      this.#prefersSharing = !this.#prefersSharing;
    this.#baseline = undefined;
    // Going alone may have won by chance, so sharing is tried again sooner.
    this.#wait *= this.#prefersSharing ? WAIT_GROWTH : 2;
    this.#untilTrial = this.#wait;
  }
}
