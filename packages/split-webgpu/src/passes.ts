import { type Executor, ranges } from "@gbt/core/internal";
import type { DeviceBins, Shard } from "./device-bins.js";
import { GrowingBuffer } from "./growing-buffer.js";
import type { Section } from "./sections.js";
import type { Session } from "./session.js";
import {
  HISTOGRAM_TILE,
  PAIR_BYTES,
  ROUTE_TILE,
  TALLY_WORDS,
  WORD_BYTES,
} from "./shaders/layout.js";
import type { Pass } from "./shared-device.js";
import { type Job, jobTable, type Rule, ruleTables } from "./tables.js";

/** The event loop may have a turn after this many rows have been copied. */
const BLOCK_ROWS = 1 << 18;

/** Runs the shaders over every shard, and carries what they need and make across the bus. */
export class Passes {
  readonly #data: DeviceBins;
  readonly #session: Session;
  readonly #executor: Executor;
  readonly #jobs: Readonly<Record<Pass, readonly GrowingBuffer[]>>;
  readonly #rules: GrowingBuffer;
  readonly #sides: GrowingBuffer;
  readonly #slabs: GrowingBuffer;
  readonly #columns: GrowingBuffer;
  readonly #tallies: GrowingBuffer;
  readonly #sums: GrowingBuffer;
  /** The sums, then the tallies. */
  readonly #results: GrowingBuffer;

  constructor(data: DeviceBins, session: Session, executor: Executor) {
    const buffer = (): GrowingBuffer => new GrowingBuffer(session);
    const byShard = (): GrowingBuffer[] => data.shards.map(buffer);
    this.#data = data;
    this.#session = session;
    this.#executor = executor;
    this.#jobs = { route: byShard(), histogram: byShard(), leaves: byShard() };
    this.#rules = buffer();
    this.#sides = buffer();
    this.#slabs = buffer();
    this.#columns = buffer();
    this.#tallies = buffer();
    this.#sums = buffer();
    this.#results = new GrowingBuffer(session, "download");
  }

  /** What one split's tallies take. */
  get tallyBytes(): number {
    return this.#data.shards.length * TALLY_WORDS * WORD_BYTES;
  }

  async sendPairs(all: Float32Array): Promise<void> {
    for (const { firstRow, rows, upload, pairs } of this.#data.shards) {
      const own = all.subarray(2 * firstRow);
      await this.#inBlocks(upload, rows, PAIR_BYTES, (floats, first, end) =>
        floats.set(own.subarray(2 * first, 2 * end), 2 * first),
      );
      await this.#session.submit((encoder) =>
        encoder.copyBufferToBuffer(upload, 0, pairs, 0, rows * PAIR_BYTES),
      );
    }
  }

  /** In one submission, routes some splits and then fills a section of some histograms. Returns the tallies. */
  async routeAndSum(
    splits: readonly (Job & Rule)[],
    nodes: readonly (Job & { readonly histogram: BigInt64Array })[],
    section: Section,
  ): Promise<Uint32Array> {
    const sumBytes = nodes.length * section.bytes;
    const tallyBytes = splits.length * this.tallyBytes;
    const results = await this.#session.submit((encoder) => {
      const tallies = this.#tallies.zeroed(encoder, tallyBytes);
      const sums = this.#sums.zeroed(encoder, sumBytes);
      const rules = this.#ruleBuffers(splits);
      const plan = [this.#slabs.holding(section.slabs), this.#columns.holding(section.columns)];
      this.#overShards(encoder, "route", splits, () => [...rules, tallies]);
      const bindings = ({ pairs }: Shard): GPUBuffer[] => [pairs, tallies, ...plan, sums];
      this.#overShards(encoder, "histogram", nodes, bindings, section.slabCount);
      const download = this.#results.room(sumBytes + tallyBytes);
      encoder.copyBufferToBuffer(sums, 0, download, 0, sumBytes);
      if (tallyBytes > 0) encoder.copyBufferToBuffer(tallies, 0, download, sumBytes, tallyBytes);
      return download;
    });

    const tallies = new Uint32Array(tallyBytes / WORD_BYTES);
    await this.#session.map(results, sumBytes + tallyBytes, (memory) => {
      const size = BigInt64Array.BYTES_PER_ELEMENT;
      nodes.forEach(({ histogram }, i) => {
        const sums = new BigInt64Array(memory, i * section.bytes, section.bytes / size);
        histogram.set(sums, section.offset / size);
      });
      tallies.set(new Uint32Array(memory, sumBytes));
    });
    await this.#executor.breathe();
    return tallies;
  }

  /** Notes these leaves' values against their rows, in place of the pairs. */
  writeLeaves(leaves: readonly (Job & Rule)[]): Promise<void> {
    return this.#session.submit((encoder) => {
      const rules = this.#ruleBuffers(leaves);
      this.#overShards(encoder, "leaves", leaves, ({ pairs }) => [...rules, pairs]);
    });
  }

  /** Adds each row's leaf value to `margins[row × stride]`. */
  async addLeafValues(margins: Float32Array, stride: number): Promise<void> {
    const { shards } = this.#data;
    await this.#session.submit((encoder) => {
      for (const { rows, pairs, download } of shards)
        encoder.copyBufferToBuffer(pairs, 0, download, 0, rows * WORD_BYTES);
    });
    for (const { firstRow, rows, download } of shards) {
      await this.#inBlocks(download, rows, WORD_BYTES, (values, first, end) =>
        addValues(values.subarray(first, end), margins, (firstRow + first) * stride, stride),
      );
    }
  }

  #ruleBuffers(list: readonly Rule[]): GPUBuffer[] {
    const { rules, sides } = ruleTables(list, this.#data.layout);
    return [this.#rules.holding(rules), this.#sides.holding(sides)];
  }

  /** `bindings` are those that follow the table, the bins and the order. */
  #overShards(
    encoder: GPUCommandEncoder,
    pass: Pass,
    jobs: readonly Job[],
    bindings: (shard: Shard) => GPUBuffer[],
    workgroupsPerTile = 1,
  ): void {
    const { shards, rowCells } = this.#data;
    const tileRows = pass === "histogram" ? HISTOGRAM_TILE : ROUTE_TILE;
    shards.forEach((shard, index) => {
      const { words, tiles } = jobTable(jobs, index, rowCells, tileRows);
      if (tiles === 0) return;
      const table = this.#jobs[pass][index].holding(words);
      const buffers = [table, shard.bins, shard.order, ...bindings(shard)];
      this.#session.dispatch(encoder, pass, tiles * workgroupsPerTile, buffers);
    });
  }

  #inBlocks(
    buffer: GPUBuffer,
    rows: number,
    rowBytes: number,
    use: (floats: Float32Array, first: number, end: number) => void,
  ): Promise<void> {
    return this.#session.map(buffer, rows * rowBytes, async (memory) => {
      const floats = new Float32Array(memory);
      for (const [first, end] of ranges(rows, BLOCK_ROWS)) {
        // The memory has been taken away, which the session will report.
        if (floats.length === 0) return;
        use(floats, first, end);
        await this.#executor.breathe();
      }
    });
  }
}

/** Rounding a float64 sum of two float32 values gives their float32 sum. */
function addValues(values: Float32Array, margins: Float32Array, at: number, stride: number): void {
  for (let row = 0; row < values.length; row++) margins[at + row * stride] += values[row];
}
