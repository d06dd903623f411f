// Carries an array with values for every row across the bus, without holding up the event loop.
import { type Executor, ranges } from "@gbt/core";
import { type Span, spanOf } from "../device/buffers.js";
import type { Commands } from "../device/commands.js";
import type { Session } from "../device/session.js";
import { WORD_BYTES } from "../shaders/layout.js";
import type { Shard } from "./device-bins.js";

/** The event loop may have a turn after this many values have been copied. */
const BLOCK_VALUES = 1 << 19;

/** A buffer for each shard, with so many float32 values for each of its rows. */
export class RowBuffers {
  readonly spans: readonly Span[];
  readonly #shards: readonly Shard[];
  readonly #width: number;
  readonly #session: Session;
  readonly #executor: Executor;

  constructor(shards: readonly Shard[], width: number, session: Session, executor: Executor) {
    this.#shards = shards;
    this.#width = width;
    this.#session = session;
    this.#executor = executor;
    this.spans = session.send(() =>
      shards.map(({ rows }) => session.buffers.allocate("storage", rows * width * WORD_BYTES)),
    );
  }

  async fill(values: Float32Array): Promise<this> {
    const session = this.#session;
    const words = new Uint32Array(values.buffer, values.byteOffset, values.length);
    const unshared = new Uint32Array(Math.min(words.length, BLOCK_VALUES));
    for (const [shard, { firstRow, rows }] of this.#shards.entries()) {
      const own = words.subarray(firstRow * this.#width);
      for (const [first, end] of ranges(rows * this.#width, BLOCK_VALUES)) {
        const block = unshared.subarray(0, end - first);
        block.set(own.subarray(first, end));
        session.send(() =>
          session.buffers.write(this.spans[shard].buffer, first * WORD_BYTES, block),
        );
        await session.keepPace();
        await this.#executor.yieldIfDue();
      }
    }
    return this;
  }

  /** Gives `use` each block of values, and the index of its first. With a `width`, the buffers hold fewer values a row. */
  read(
    commands: Commands,
    use: (values: Float32Array, first: number) => void,
    width = this.#width,
  ): void {
    this.#shards.forEach(({ firstRow, rows }, shard) => {
      commands.read(spanOf(this.spans[shard].buffer, rows * width * WORD_BYTES), async (words) => {
        const values = new Float32Array(words.buffer, words.byteOffset, words.length);
        for (const [first, end] of ranges(values.length, BLOCK_VALUES)) {
          // The memory has been taken away, which the session will report.
          if (values.length === 0) return;
          use(values.subarray(first, end), firstRow * width + first);
          await this.#executor.yieldIfDue();
        }
      });
    });
  }
}
