import { GbtError } from "@gbt/core";

/** 4 GiB: all that 32-bit addresses reach. */
export const MOST_PAGES = 65_536;
/** In pages, down to 256 MiB. A shared memory reserves its maximum at once, which a phone may refuse. */
const MAXIMA = [MOST_PAGES, 32_768, 16_384, 4096];

/**
 * A shared memory, whose views stay valid when it grows. A page that is not cross-origin isolated
 * may have one too, and only cannot send it to a worker.
 */
export function createMemory(): WebAssembly.Memory {
  let cause: unknown;
  for (const maximum of MAXIMA) {
    try {
      return new WebAssembly.Memory({ initial: 1, maximum, shared: true });
    } catch (error) {
      cause = error;
    }
  }
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `The system refused to reserve even 256 MiB of WebAssembly memory (${cause}). ` +
      "Start fewer runs at once, close other tabs, or raise the limit on virtual memory.",
    { cause },
  );
}
