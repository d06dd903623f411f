import { canonicalOptions, checkType } from "@gbt/core";

/** Totals so far, over all the runs that are being profiled. */
export interface GpuProfile {
  /** Bytes sent to the device, and bytes read back from it. */
  readonly bytesSent: number;
  readonly bytesRead: number;
  /** How often the CPU has waited for the device, and for how long in all, from when it began to submit the work. The seconds include a wait that is under way. */
  readonly waits: number;
  readonly secondsWaiting: number;
  /** The part of the waits that was spent inside the WebGPU calls that submit the work. */
  readonly secondsSubmitting: number;
  /** The time inside all other WebGPU calls that encode work or carry data. It is no part of the waits. */
  readonly secondsInCalls: number;
  /** The device's time in each shader, as of the last wait. Empty unless the shaders are timed, which needs timestamp queries. */
  readonly shaderSeconds: Readonly<Record<string, number>>;
}

type Count = Exclude<keyof GpuProfile, "shaderSeconds">;

interface Watcher {
  readonly counts: Record<Count, number>;
  /** The waits that are under way. */
  readonly waits: Set<{ readonly started: number }>;
  /** If it times the shaders. */
  readonly shaderSeconds?: Record<string, number>;
}

/** One for each call of `profileGpu` that is under way. */
const watchers = new Set<Watcher>();

/**
 * Calls `work`, and gives its result. `soFar` tells it what the GPU runs that started since, on this
 * thread, have moved and waited for. Timing the shaders gives each a pass of its own, which costs the
 * CPU more: `timeShaders: false` leaves a run's commands as they are without a profile.
 */
export async function profileGpu<Result>(
  work: (soFar: () => GpuProfile) => Result | Promise<Result>,
  options: { readonly timeShaders?: boolean } = {},
): Promise<Result> {
  checkType("work", work ?? null, "function");
  const { timeShaders = true } = canonicalOptions(options, { timeShaders: {} });
  checkType("timeShaders", timeShaders, "boolean");
  const counts = {
    bytesSent: 0,
    bytesRead: 0,
    waits: 0,
    secondsWaiting: 0,
    secondsSubmitting: 0,
    secondsInCalls: 0,
  };
  const watcher: Watcher = {
    counts,
    waits: new Set(),
    shaderSeconds: timeShaders ? {} : undefined,
  };
  watchers.add(watcher);
  try {
    return await work(() => profileOf(watcher));
  } finally {
    watchers.delete(watcher);
  }
}

/** A round is reported while the next is waited for, so its time is divided truly only if that wait counts up to now. */
function profileOf({ counts, waits, shaderSeconds }: Watcher): GpuProfile {
  let { secondsWaiting } = counts;
  for (const { started } of waits) secondsWaiting += (performance.now() - started) / 1000;
  return { ...counts, secondsWaiting, shaderSeconds: { ...shaderSeconds } };
}

/** Adds one run's figures to the profiles that were being taken when it started. */
export class Meter {
  readonly #watchers = [...watchers];

  get timesShaders(): boolean {
    return this.#watchers.some(({ shaderSeconds }) => shaderSeconds);
  }

  /** For `addSince`. */
  now(): number {
    return this.#watchers.length > 0 ? performance.now() : 0;
  }

  add(name: Count, amount: number): void {
    for (let i = 0; i < this.#watchers.length; i++) this.#watchers[i].counts[name] += amount;
  }

  addSince(name: Count & `seconds${string}`, started: number): void {
    this.add(name, (this.now() - started) / 1000);
  }

  /** Notes a wait that began at `started`. Gives what ends it. */
  beginWait(started: number): () => void {
    const wait = { started };
    for (const { waits } of this.#watchers) waits.add(wait);
    return () => {
      for (const { waits } of this.#watchers) waits.delete(wait);
      this.add("waits", 1);
      this.addSince("secondsWaiting", started);
    };
  }

  addShader(name: string, seconds: number): void {
    for (const { shaderSeconds } of this.#watchers)
      if (shaderSeconds) shaderSeconds[name] = (shaderSeconds[name] ?? 0) + seconds;
  }
}
