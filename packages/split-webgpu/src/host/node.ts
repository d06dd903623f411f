import { GbtError } from "@gbt/core";

export const NO_ADAPTER_ADVICE: string =
  "Install the GPU's driver (on Linux, its Vulkan driver and libvulkan1)";

/** Dawn then zeroes workgroup storage with a loop. SwiftShader takes 9 s to compile its own way. */
const DAWN_FLAGS = ["disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension"];

/** Never let go: if Dawn's instance is collected before all that it made, the process crashes. */
let dawn: GPU | undefined;

/** A native addon cannot be bundled, so bundlers are not shown its name. */
const importUnbundled = (name: "webgpu"): Promise<typeof import("webgpu")> =>
  import(/* webpackIgnore: true */ /* @vite-ignore */ name);

/** The runtime's own WebGPU if it has one, and otherwise that of the webgpu package. */
export async function findGpu(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  try {
    const { create } = await importUnbundled("webgpu");
    dawn ??= create(DAWN_FLAGS);
    return dawn;
  } catch (cause) {
    throw new GbtError(
      "DEVICE_FAILURE",
      `Training on a GPU needs the package webgpu, which did not load: ${(cause as Error).message}. ` +
        "Install it with npm install webgpu, or train on the CPU.",
      { cause },
    );
  }
}

/** In milliseconds. A shorter wait is only polled, so it ends as early as it can. */
const POLLED_WAIT = 2;
/** A longer one ends late by at most about this share of its length. */
const SLEEP_SHARE = 1 / 32;
const LONGEST_SLEEP = 1;
/** A turn of the event loop that took longer had other work to do, which a sleep would hold up. */
const IDLE_TURN = 0.25;

const { setImmediate } = globalThis as unknown as { setImmediate(callback: () => void): void };
/** When each wait that is under way began. */
const waits = new Set<{ readonly since: number }>();
let lastTurn: number | undefined;
let neverNotified: Int32Array | undefined;

/**
 * Gives what `pending` does. Until then Dawn polls in every turn of the event loop, which would keep a
 * core busy and make garbage all the while. So the thread sleeps a little between idle turns.
 */
export function waitFor<Result>(pending: Promise<Result>): Promise<Result> {
  if (!dawn) return pending;
  const wait = { since: performance.now() };
  waits.add(wait);
  if (lastTurn === undefined) awaitNextTurn();
  return pending.finally(() => waits.delete(wait));
}

function awaitNextTurn(): void {
  lastTurn = performance.now();
  setImmediate(sleepIfIdle);
}

function sleepIfIdle(): void {
  const now = performance.now();
  const isIdle = now - (lastTurn as number) < IDLE_TURN;
  lastTurn = undefined;
  if (waits.size === 0) return;
  let shortest = Infinity;
  for (const { since } of waits) shortest = Math.min(shortest, now - since);
  if (isIdle && shortest > POLLED_WAIT) {
    neverNotified ??= new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    Atomics.wait(neverNotified, 0, 0, Math.min(LONGEST_SLEEP, shortest * SLEEP_SHARE));
  }
  awaitNextTurn();
}
