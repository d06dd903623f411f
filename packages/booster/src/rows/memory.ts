// How much of a limit on the whole process is left for the arena.
import { GbtError, remark, showBytes, showOption } from "@gbt/core";
import { type ArenaLimit, defaultThreads } from "@gbt/runtime";
import type { Plan } from "../plan/plan.js";
import type { Position } from "./all-rows.js";
import type { KeptRows } from "./kept-rows.js";

/** Room for what grows outside the arena: the script's heap with the trees, and each further thread. */
const HEAP_BYTES = 28e6;
const THREAD_BYTES = 18e6;
/** Bytes a row for sorting all rows, as AUC and a median do. */
const SORTING_BYTES = 32;
/** What the arena needs with every bin on disk, generously: by the margin, row, feature and thread, and besides. */
const ENOUGH = { margin: 12, row: 6, feature: 100e3, thread: 5e6, besides: 50e6 };

/** Unless they are asked for, further threads take at most this share of a limit. */
const THREADS_SHARE = 0.15;

/** The threads to use, or 0 to leave that to the runtime. */
export function threadsOf({ settings, collective: { sharing = 1 }, storage }: Plan): number {
  if (settings.threads >= 1) return settings.threads;
  const affordable = 1 + Math.floor((THREADS_SHARE * (storage?.limit ?? Infinity)) / THREAD_BYTES);
  const threads = Math.max(1, Math.min(affordable, Math.floor(defaultThreads() / sharing)));
  return threads === defaultThreads() ? 0 : threads;
}

/** The model grows outside the arena, by as much as its trees turn out to need. Returns whether it warned. */
export function warnIfOverLimit({ storage, onWarning }: Plan): boolean {
  if (!storage || storage.limit === Infinity || storage.used() <= storage.limit) return false;
  remark(
    onWarning,
    "RESOURCES",
    `The process has outgrown ${showOption("maxMemory")}, ${showBytes(storage.limit)}, most likely because the model is large. Raise it, or grow fewer or smaller trees.`,
  );
  return true;
}

/** `scored` has the data sets that metrics are worked out on. */
export function arenaLimit(
  { rows, features }: KeptRows,
  { totalRows }: Position,
  scored: readonly KeptRows[],
  { storage, metrics, outputs, objective, settings, collective }: Plan,
  given: number,
): ArenaLimit | undefined {
  if (!storage || storage.limit === Infinity) return undefined;
  const threads = given || defaultThreads();
  const scoredRows = scored.reduce((sum, set) => sum + set.rows, 0);
  const sortsLabels = typeof objective.baseScore === "function" && settings.baseScore === undefined;
  const sortedRows = Math.max(
    metrics.some((metric) => "evaluate" in metric) ? scoredRows * collective.size : 0,
    sortsLabels || objective.scope === "all" ? totalRows : 0,
  );
  const outside =
    storage.used() +
    HEAP_BYTES +
    (threads - 1) * THREAD_BYTES +
    sortedRows * outputs * SORTING_BYTES;
  return {
    bytes: storage.limit - outside,
    refuse(needed) {
      const enough =
        rows * (ENOUGH.margin * outputs + ENOUGH.row) +
        features.length * ENOUGH.feature +
        threads * ENOUGH.thread +
        ENOUGH.besides;
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `${showOption("maxMemory")} is ${showBytes(storage.limit)}, but with all its bins on disk this run still needs at least ${showBytes(outside + needed)}. ` +
          `Raise it to about ${showBytes(outside + Math.max(enough, 1.25 * needed))}, lower ${showOption("threads")}, or leave out columns with ${showOption("ignore")}.`,
      );
    },
  };
}
