// The Collective contract over MPI_COMM_WORLD. Its calls do not block: a blocking one would stop the
// event loop, and would spin on a core that the process which it waits for may need.
import { type Collective, GbtError, LIMITS, turnOfEventLoop } from "@gbt/core";
import type { Library } from "./library.js";

/** In milliseconds: how long to poll without a pause, the pause between later polls, and how often the event loop turns. */
const WAIT = { spin: 2, oversubscribedSpin: 0.02, sleep: 0.02, turn: 10 };
/** More than either family's MPI_Status. */
const STATUS_BYTES = 64;

/** V8 may move a small array's contents, unless they were given a buffer of their own. */
const pinned = (bytes: number): ArrayBuffer => new ArrayBuffer(bytes);

export class World implements Collective {
  readonly rank: number;
  readonly size: number;
  /** Whether there are more processes than cores here. */
  oversubscribed = true;
  readonly #library: Library;
  readonly #request = new Uint8Array(pinned(8));
  readonly #done = new Int32Array(pinned(4));
  readonly #status = new Uint8Array(pinned(STATUS_BYTES));
  readonly #sleepCell = new Int32Array(new SharedArrayBuffer(4));
  /** What MPI is using, which must not be collected meanwhile. */
  #inUse?: readonly ArrayBufferLike[];

  constructor(library: Library) {
    const { calls, handles } = library;
    this.#library = library;
    [this.rank, this.size] = [calls.Comm_rank, calls.Comm_size].map((call) => {
      checkCode(call(handles.world, this.#done));
      return this.#done[0];
    });
  }

  readonly allReduce = async (values: BigInt64Array): Promise<void> => {
    const { calls, handles: mpi } = this.#library;
    if (values.length === 0) return;
    await this.#run([values.buffer], () =>
      calls.Iallreduce(
        mpi.inPlace,
        values,
        values.length,
        mpi.int64,
        mpi.sum,
        mpi.world,
        this.#request,
      ),
    );
  };

  readonly allGather = async (bytes: Uint8Array): Promise<Uint8Array[]> => {
    const { calls, handles: mpi } = this.#library;
    const lengths = new BigInt64Array(this.size);
    lengths[this.rank] = BigInt(bytes.length);
    await this.allReduce(lengths);
    const [counts, starts] = [0, 1].map(() => new Int32Array(pinned(4 * this.size)));
    let total = 0;
    lengths.forEach((length, rank) => {
      [counts[rank], starts[rank]] = [Number(length), total];
      total += Number(length);
    });
    if (total > LIMITS.cells) {
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `The processes would have to exchange ${total} bytes at once, but MPI's limit is ${LIMITS.cells}. ` +
          "A metric such as auc, or a base score that is a quantile, needs all rows together: use a smaller validation set, or give baseScore.",
      );
    }
    const all = new Uint8Array(pinned(total));
    all.set(bytes, starts[this.rank]);
    if (total > 0) {
      await this.#run([all.buffer, counts.buffer, starts.buffer], () =>
        calls.Iallgatherv(
          mpi.inPlace,
          0,
          mpi.byte,
          all,
          counts,
          starts,
          mpi.byte,
          mpi.world,
          this.#request,
        ),
      );
    }
    return Array.from(starts, (start, rank) => all.subarray(start, start + counts[rank]));
  };

  async #run(buffers: readonly ArrayBufferLike[], start: () => number): Promise<void> {
    if (this.#inUse)
      throw new GbtError(
        "UNSUPPORTED",
        "Two runs are using MPI at once. Await each before starting the next.",
      );
    this.#inUse = buffers;
    checkCode(start());
    const began = performance.now();
    for (let turned = began; ; ) {
      checkCode(this.#library.calls.Test(this.#request, this.#done, this.#status));
      if (this.#done[0]) break;
      const now = performance.now();
      if (now - began > (this.oversubscribed ? WAIT.oversubscribedSpin : WAIT.spin))
        Atomics.wait(this.#sleepCell, 0, 0, WAIT.sleep);
      if (now - turned < WAIT.turn) continue;
      await turnOfEventLoop();
      turned = now;
    }
    this.#inUse = undefined;
  }
}

export function checkCode(code: number): void {
  if (code !== 0) throw new Error(`An MPI call failed with code ${code}.`);
}
