import { GbtError, showOption } from "@gbt/core";
import { clockRuns } from "#host";

/** Refuses an option that needs to know how long work has taken, where the host will not tell. */
export function checkClock(option: string): void {
  if (clockRuns) return;
  throw new GbtError(
    "UNSUPPORTED",
    `${showOption(option)} cannot be kept on this host, whose clock stands still while code runs. Limit the rounds or the trials instead.`,
  );
}
