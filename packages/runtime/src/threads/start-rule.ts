// When a run should have helpers. All amounts are estimated nanoseconds of work that could be shared.
import { threadIsUp } from "./pool.js";

/** Calling a thread that is up takes less than this. */
const TO_CALL = 1e6;
/** Starting one holds up the calling thread, and competes with the compiler, for about a quarter of this. */
const TO_START = 3e8;

/** What earlier runs did without helpers, since there last were any. */
let unshared = 0;

/** Decides whether a run has enough work to pay for its helpers. */
export class StartRule {
  readonly #asked: boolean;
  #work = 0;
  #starts = false;

  /** `asked` says whether the caller gave a number of threads. */
  constructor(asked: boolean) {
    this.#asked = asked;
  }

  /** Takes in work that is at hand. True from when helpers would pay. */
  add(cost: number): boolean {
    this.#work += cost;
    // A program that asks for threads a second time is likely to go on.
    this.#starts ||=
      this.#work + unshared >= TO_START ||
      (this.#work >= TO_CALL && (threadIsUp() || (this.#asked && unshared >= TO_CALL)));
    return this.#starts;
  }

  /** Takes in how much work is likely to follow. */
  expect(cost: number): void {
    this.#starts ||= cost >= TO_START;
  }

  close(): void {
    unshared = this.#starts ? 0 : unshared + this.#work;
  }
}
