import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

let collect: (() => void) | undefined;
/** The bytes in arrays after the last collection. */
let tidy = 0;

/** The memory that the system counts against this process. */
export function residentBytes(): number {
  return process.memoryUsage.rss();
}

/** V8 lets many megabytes of dropped arrays pile up, since it cannot know of a limit. This allows it `slack` bytes. */
export function collectGarbage(slack: number): void {
  const held = (): number => process.memoryUsage().arrayBuffers;
  tidy = Math.min(tidy, held());
  if (held() < tidy + slack) return;
  if (!collect) {
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("globalThis.gc") ?? (() => {});
  }
  collect?.();
  tidy = held();
}
