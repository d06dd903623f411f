import { readFileSync } from "node:fs";

/** The most bytes that this process has had resident. */
export function peakMemory(): number {
  if (process.platform !== "linux") return 1024 * process.resourceUsage().maxRSS;
  // On Linux that figure includes the parent's memory from before this program was started.
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]);
}
