import {
  type Executor,
  type Expansion,
  type FinderContext,
  type Leaf,
  ranges,
  type SplitSearch,
  type TreeGradients,
} from "@gbt/core";
import {
  type BinRule,
  HistSearch,
  type HistSettings,
  type NodeHistogram,
  type RowPasses,
} from "@gbt/split-hist/internal";
import { GrowingBuffer } from "../device/growing-buffer.js";
import type { Session } from "../device/session.js";
import { type DeviceBins, deviceFeature } from "../rows/device-bins.js";
import { type Section, sectionsOf } from "../rows/sections.js";
import { SentGradients } from "../rows/sent-gradients.js";
import { nodeBytes } from "../rows/tables.js";
import { TreeRows } from "../rows/tree-rows.js";
import { ENTRY_BYTES } from "../shaders/layout.js";

/** hist's own search, of histograms that are summed on the device. */
export function fetchedSearch(
  data: DeviceBins,
  session: Session,
  settings: HistSettings,
  context: FinderContext,
): SplitSearch {
  const rows = new FetchedHistograms(data, session, context);
  return new HistSearch(data.layout, () => rows, settings, context);
}

/**
 * hist's passes over rows that are on the GPU, for histograms that cannot stay there: those that
 * processes must add up, and those too large for a buffer to hold several. hist searches them on the CPU.
 */
export class FetchedHistograms implements RowPasses {
  readonly #data: DeviceBins;
  readonly #session: Session;
  readonly #executor: Executor;
  readonly #countBits: number;
  readonly #nodeBytes: number;
  readonly #rows: TreeRows;
  readonly #sent: SentGradients;
  readonly #sums: GrowingBuffer;
  #sections: readonly Section[] = [];

  constructor(data: DeviceBins, session: Session, { executor, counting }: FinderContext) {
    this.#data = data;
    this.#session = session;
    this.#executor = executor;
    this.#countBits = counting?.bits ?? 0;
    this.#nodeBytes = nodeBytes(data);
    this.#rows = new TreeRows(data, session);
    this.#sent = new SentGradients(this.#rows, data, session, executor);
    this.#sums = new GrowingBuffer(session.buffers);
  }

  async startTree(gradients: TreeGradients, features: readonly number[]): Promise<void> {
    this.#sections = sectionsOf(
      this.#data.features,
      features,
      this.#countBits,
      this.#session.limits,
    );
    this.#rows.start(await this.#sent.send(gradients));
  }

  split(nodes: Expansion, how: BinRule): void {
    this.#rows.split(nodes, { ...how, feature: deviceFeature(how.feature) });
  }

  async build(nodes: readonly NodeHistogram[]): Promise<void> {
    for (const section of this.#sections) {
      const room = this.#session.limits.bufferBytes / Math.max(section.bytes, this.#nodeBytes);
      for (const [first, end] of ranges(nodes.length, Math.max(1, Math.floor(room)))) {
        await this.#fetch(nodes.slice(first, end), section);
        await this.#executor.yieldIfDue();
      }
    }
  }

  addLeaves(
    leaves: readonly Leaf[],
    margins: Float32Array,
    output: number,
    outputs: number,
  ): Promise<void> {
    return this.#session.run((commands) =>
      this.#sent.addLeaves(commands, leaves, margins.subarray(output), outputs),
    );
  }

  async close(): Promise<void> {
    this.#session.close();
  }

  #fetch(nodes: readonly NodeHistogram[], own: Section): Promise<void> {
    const { offset, bytes, slabCount } = own;
    return this.#session.run((commands) => {
      const sums = this.#sums.room(commands, nodes.length * bytes);
      const builds = nodes.map(({ node }, i) => ({ node, histogram: (i * bytes) / ENTRY_BYTES }));
      const [section, columns] = [commands.table(own.slabs), commands.table(own.columns)];
      commands.clear(sums);
      this.#rows.sum(commands, builds, { slabCount, section, columns }, sums);
      commands.read(sums, ({ buffer, byteOffset }) => {
        const size = BigInt64Array.BYTES_PER_ELEMENT;
        for (const [i, { histogram }] of nodes.entries())
          histogram.set(
            new BigInt64Array(buffer, byteOffset + i * bytes, bytes / size),
            offset / size,
          );
      });
    });
  }
}
