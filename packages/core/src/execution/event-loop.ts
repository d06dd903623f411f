/** Settles once timers, input and painting have had their turn. A zero timeout would wait 4 ms in a page. */
export function turnOfEventLoop(): Promise<void> {
  const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => unknown };
  return new Promise((resolve) => {
    try {
      if (setImmediate) return void setImmediate(resolve);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve();
      };
      port2.postMessage(0);
    } catch {
      // An edge host may have neither, or a setImmediate that only throws.
      setTimeout(resolve);
    }
  });
}

/** Long work that yields wherever it may be paused. */
export type Steps<Result> = Generator<void, Result, void>;

/** The event loop gets a turn after this many milliseconds of work. */
export const LONGEST_STRETCH = 10;

export function allAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets the event loop turn between steps, so that a page stays alive and the signal is heard. */
export async function inTurns<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  for (let lastTurn = performance.now(); ; ) {
    const step = steps.next();
    if (performance.now() - lastTurn >= LONGEST_STRETCH) {
      await turnOfEventLoop();
      signal?.throwIfAborted();
      lastTurn = performance.now();
    }
    if (step.done) return step.value;
  }
}

/** Going through this many rows in script takes a millisecond or so. */
const MANY_ROWS = 100_000;

/** Gives the event loop a turn between passes over rows, unless they are few. */
export function pauseAfter(rows: number): Promise<void> | undefined {
  return rows < MANY_ROWS ? undefined : turnOfEventLoop();
}
