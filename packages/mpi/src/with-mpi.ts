import { readFile } from "node:fs/promises";
import { availableParallelism, hostname } from "node:os";
import {
  type Collective,
  canonicalOptions,
  checkType,
  GbtError,
  gatherJson,
  remark,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { failTogether } from "@gbt/core/internal";
import { checkLauncher, launcherOf } from "./launcher.js";
import { type Library, loadLibrary } from "./library.js";
import { checkCode, World } from "./world.js";

/** The options of `withMpi`. */
export interface MpiOptions {
  /** Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

/** Only the thread that starts MPI calls it. */
const THREAD_FUNNELED = 1;

/** MPI can start only once in a process. */
let started: Promise<Collective> | undefined;
let state: "working" | "done" | "failed" = "done";

/**
 * Runs `work` in step with the job's other processes, which all make the same call. If it throws in
 * one, it throws in all. The library is found by the launcher, or named by GBT_MPI_LIBRARY.
 */
export async function withMpi<Result>(
  work: (collective: Collective) => Promise<Result>,
  options: MpiOptions = {},
): Promise<Result> {
  const { onWarning = warnOnConsole }: MpiOptions = canonicalOptions(options, { onWarning: {} });
  checkType("The work", work ?? null, "function");
  checkType("onWarning", onWarning, "function");
  started ??= start(onWarning);
  const collective = await started;
  state = "working";
  try {
    const result = await failTogether(collective, work);
    state = "done";
    return result;
  } catch (error) {
    state = "failed";
    throw error;
  }
}

async function start(warn: WarningHandler): Promise<Collective> {
  // UCX would patch the C library's mmap in place, while V8's threads may be calling it.
  process.env.UCX_MEM_EVENTS ??= "no";
  const launcher = launcherOf(process.env);
  const library = await loadLibrary(
    process.env.GBT_MPI_LIBRARY || undefined,
    launcher?.family ?? "MPICH",
  );
  checkLauncher(launcher, library);
  const { Initialized, Init_thread, Finalize } = library.calls;
  const flag = new Int32Array(1);
  checkCode(Initialized(flag));
  if (!flag[0]) {
    checkCode(Init_thread(null, null, THREAD_FUNNELED, flag));
    // Finalising waits for the others, who may never come if this one fails alone. Leaving without it makes the launcher end them.
    process.once("exit", (code) => {
      if (state === "failed" || (state === "done" && code === 0)) Finalize();
    });
  }
  checkThreadLevel(library);
  const world = new World(library);
  checkLauncher(launcher, library, world.size);
  if (!launcher && world.size === 1)
    remark(
      warn,
      "RESOURCES",
      "No MPI launcher started this process, so it trains alone. Start it with mpirun or srun.",
    );

  const cores = await coresName();
  const sharing = (await gatherJson(world, cores)).filter((theirs) => theirs === cores).length;
  world.oversubscribed = sharing > availableParallelism();
  const { rank, size, allReduce, allGather } = world;
  return { rank, size, sharing, allReduce, allGather };
}

/** A library may grant less than it was asked for, or have been started by other code. Node always has other threads. */
function checkThreadLevel({ calls, version }: Library): void {
  const [level, isMain] = [calls.Query_thread, calls.Is_thread_main].map((call) => {
    const answer = new Int32Array(1);
    checkCode(call(answer));
    return answer[0];
  });
  if (level > THREAD_FUNNELED || (level === THREAD_FUNNELED && isMain)) return;
  throw new GbtError(
    "UNSUPPORTED",
    level === THREAD_FUNNELED
      ? "MPI was started by another thread, which alone may call it. Call withMpi from that thread."
      : `${version} grants only MPI_THREAD_SINGLE, which forbids a process to have other threads. ` +
          "Use a build of it that grants MPI_THREAD_FUNNELED, and if other code starts MPI, have it ask for that.",
  );
}

/** The same for processes that run on the same cores. */
async function coresName(): Promise<string> {
  const status = await readFile("/proc/self/status", "utf8").catch(() => "");
  return `${hostname()} ${/^Cpus_allowed:.*/m.exec(status)}`;
}
