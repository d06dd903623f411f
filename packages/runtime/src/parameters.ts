import { GbtError } from "@gbt/core";
import { type Declarations, MAX_THREADS, show } from "@gbt/core/internal";

export const runtimeParameters = {
  threads: {
    type: "integer",
    aliases: ["nthread", "n_jobs"],
    min: -1,
    max: MAX_THREADS,
    default: 0,
    help: "Most threads to use; 0 or -1 for one per core. Never changes the result.",
  },
} as const satisfies Declarations;

export function checkSignal(signal: unknown): void {
  if (signal === undefined || typeof (signal as AbortSignal)?.throwIfAborted === "function") return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `signal must be an AbortSignal, such as controller.signal, but it is ${show(signal)}.`,
  );
}
