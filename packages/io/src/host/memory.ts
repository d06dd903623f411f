import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

let collect: (() => void) | undefined;

/** The memory that the system counts against this process. */
export function residentBytes(): number {
  return process.memoryUsage.rss();
}

/** V8 lets many megabytes of dropped arrays pile up, since it cannot know of a limit. */
export function collectGarbage(): void {
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("globalThis.gc") ?? (() => {});
  }
  collect?.();
}
