import { type Executor, exponentOf, type Leaf, type TreeGradients } from "@gbt/core";
import { spanOf } from "../device/buffers.js";
import type { Commands } from "../device/commands.js";
import type { Session } from "../device/session.js";
import { NONE } from "../shaders/layout.js";
import type { DeviceBins } from "./device-bins.js";
import { RowBuffers } from "./row-buffers.js";
import type { TreeRows, TreeSource } from "./tree-rows.js";

/** The CPU has drawn the rows already. */
const EVERY_ROW = { key: 0, lastKept: NONE };

/** For margins that the CPU holds: carries a tree's derivatives to the device, and its rows' leaf values back. */
export class SentGradients {
  readonly #rows: TreeRows;
  readonly #session: Session;
  readonly #pairs: RowBuffers;

  constructor(rows: TreeRows, { shards }: DeviceBins, session: Session, executor: Executor) {
    this.#rows = rows;
    this.#session = session;
    this.#pairs = new RowBuffers(shards, 2, session, executor);
  }

  async send({ pairs, gradScale, hessScale }: TreeGradients): Promise<TreeSource> {
    const session = this.#session;
    const powers = Uint32Array.from([gradScale, hessScale], exponentOf);
    session.send(() => session.buffers.write(this.#rows.scales.buffer, 0, powers));
    await this.#pairs.fill(pairs);
    return { pairs: this.#pairs.spans, plane: 0, draw: EVERY_ROW };
  }

  /** Adds each row's leaf value to `margins[row × stride]`. The values take the place of the pairs. */
  addLeaves(
    commands: Commands,
    leaves: readonly Leaf[],
    margins: Float32Array,
    stride: number,
  ): void {
    const { spans } = this.#pairs;
    for (const { buffer, size } of spans) commands.clear(spanOf(buffer, size / 2));
    this.#rows.leafAdder()(commands, leaves, { margins: spans, output: 0, outputs: 1 });
    this.#pairs.read(
      commands,
      (values, row) => addValues(values, margins, row * stride, stride),
      1,
    );
  }
}

/** Rounding a float64 sum of two float32 values gives their float32 sum. */
function addValues(values: Float32Array, margins: Float32Array, at: number, stride: number): void {
  for (let row = 0; row < values.length; row++) margins[at + row * stride] += values[row];
}
