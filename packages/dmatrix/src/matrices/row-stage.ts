import type { Arena } from "@gbt/core";
import type { Steps } from "@gbt/core/internal";
import type { PlacedRows } from "@gbt/model/internal";
import { absentValue, firstAbove } from "../tables/sparse-rows.js";
import type { RowSource } from "./row-source.js";

const STEP_VALUES = 1 << 18;

/** Passes rows through an arena in batches, for the kernel that walks trees. Sparse rows stay sparse. */
export class RowStage {
  /** The most rows in a batch. */
  readonly rows: number;
  /** The batch's values. */
  readonly values: Float32Array;
  readonly #source: RowSource;
  readonly #offsets: Uint32Array;
  readonly #indices: Uint32Array;
  /** True once the only batch is in place. */
  #resident = false;

  /** A batch holds about `maxValues` values, but always a whole row, and at most `maxRows` rows. */
  constructor(source: RowSource, arena: Arena, maxValues: number, maxRows = Infinity) {
    const { sparse, rows, features } = source;
    const columns = features.length;
    const room = Math.max(maxValues, columns);
    this.#source = source;
    this.rows = Math.max(1, Math.min(rows, maxRows, sparse ? room : Math.floor(room / columns)));
    this.values = arena.allocate(
      Float32Array,
      sparse ? Math.min(room, sparse.offsets[rows]) : this.rows * columns,
    );
    this.#offsets = arena.allocate(Uint32Array, sparse ? this.rows + 1 : 0);
    this.#indices = arena.allocate(Uint32Array, sparse ? this.values.length : 0);
  }

  /** If all the rows are dense and make one batch, puts it in place a little at a time. */
  *settle(): Steps<void> {
    const { sparse, rows, features } = this.#source;
    if (this.#resident || sparse || rows > this.rows) return;
    let filled = 0;
    for (const piece of this.#source.batches(Math.ceil(STEP_VALUES / features.length))) {
      this.values.set(piece, filled);
      filled += piece.length;
      yield;
    }
    this.#resident = true;
  }

  /** Puts each batch in place in turn, and gives the range of its rows. */
  *batches(): Generator<[first: number, end: number]> {
    const { rows } = this.#source;
    if (this.#resident) {
      yield [0, rows];
      return;
    }
    for (const [first, end] of this.#source.sparse ? this.#sparseBatches() : this.#denseBatches()) {
      this.#resident = end - first === rows;
      yield [first, end];
    }
  }

  /** Tells a kernel of the batch's rows from `first` to `end`, and where their results go. */
  block(first: number, end: number, out: number, outputs: number): PlacedRows {
    const { sparse, features } = this.#source;
    const columns = features.length;
    return {
      values: this.values.byteOffset + (sparse ? 0 : 4 * first * columns),
      columns,
      offsets: sparse ? this.#offsets.byteOffset + 4 * first : 0,
      indices: this.#indices.byteOffset,
      absent: sparse ? absentValue(sparse) : 0,
      rows: end - first,
      out,
      outputs,
    };
  }

  *#denseBatches(): Generator<[number, number]> {
    let first = 0;
    for (const batch of this.#source.batches(this.rows)) {
      const end = first + batch.length / this.#source.features.length;
      this.values.set(batch);
      yield [first, end];
      first = end;
    }
  }

  *#sparseBatches(): Generator<[number, number]> {
    const { rows, sparse } = this.#source;
    const { offsets, indices, values } = sparse as NonNullable<typeof sparse>;
    for (let first = 0, end = 0; first < rows; first = end) {
      const start = offsets[first];
      const limit = Math.min(rows, first + this.rows) + 1;
      end = firstAbove(offsets, first, limit, start + this.values.length) - 1;
      for (let row = first; row <= end; row++) this.#offsets[row - first] = offsets[row] - start;
      this.#indices.set(indices.subarray(start, offsets[end]));
      this.values.set(values.subarray(start, offsets[end]));
      yield [first, end];
    }
  }
}
