// Each run holds an arena until it ends, so thousands of calls at once would hold thousands.
// Calls that only score rows therefore wait their turn.
import { mayQueue } from "#host";

/** Lets so many pieces of work run at once, and the others in order of arrival. */
class Queue {
  #free: number;
  /** The earliest are taken from the end of `#front`, which is refilled from `#back`. */
  #front: (() => void)[] = [];
  #back: (() => void)[] = [];

  constructor(places: number) {
    this.#free = places;
  }

  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((admit) => this.#back.push(admit));
    try {
      return await work();
    } finally {
      if (this.#front.length === 0) [this.#front, this.#back] = [this.#back.reverse(), []];
      const next = this.#front.pop();
      if (next) next();
      else this.#free++;
    }
  }
}

/** In nanoseconds. Work below this never waits for work above it. */
const SHORT_WORK = 1e7;
const [short, long] = [new Queue(1), new Queue(3)];

/** For work of about this many nanoseconds, which must not wait for other queued work. */
export function queued<Result>(cost: number, work: () => Promise<Result>): Promise<Result> {
  if (!mayQueue) return work();
  return (cost < SHORT_WORK ? short : long).run(work);
}
