import { checkType } from "@gbt/core";

/** Totals so far, over all the runs that are being profiled. */
export interface GpuProfile {
  /** Bytes sent to the device, and bytes read back from it. */
  readonly bytesSent: number;
  readonly bytesRead: number;
  /** How often the CPU has waited for the device, and for how long in all. */
  readonly waits: number;
  readonly secondsWaiting: number;
  /** The device's time in each shader, as of the last wait. Empty if the adapter has no timestamp queries. */
  readonly shaderSeconds: Readonly<Record<string, number>>;
}

export type Totals = { -readonly [Name in keyof GpuProfile]: GpuProfile[Name] };

/** Those of the calls of `profileGpu` that are under way. */
const watching = new Set<Totals>();

/**
 * Calls `work`, and gives its result. `soFar` tells it what the GPU runs that started since, on this
 * thread, have moved and waited for.
 */
export async function profileGpu<Result>(
  work: (soFar: () => GpuProfile) => Result | Promise<Result>,
): Promise<Result> {
  checkType("work", work ?? null, "function");
  const totals = { bytesSent: 0, bytesRead: 0, waits: 0, secondsWaiting: 0, shaderSeconds: {} };
  watching.add(totals);
  try {
    return await work(() => structuredClone(totals));
  } finally {
    watching.delete(totals);
  }
}

/** Adds one run's figures to the profiles that were being taken when it started. */
export class Meter {
  readonly #all = [...watching];

  get isWatched(): boolean {
    return this.#all.length > 0;
  }

  add(name: Exclude<keyof GpuProfile, "shaderSeconds">, amount: number): void {
    for (const totals of this.#all) totals[name] += amount;
  }

  addShader(name: string, seconds: number): void {
    for (const totals of this.#all) {
      const before = totals.shaderSeconds[name] ?? 0;
      totals.shaderSeconds = { ...totals.shaderSeconds, [name]: before + seconds };
    }
  }
}
