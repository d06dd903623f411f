import type { Expansion, FinderContext, Leaf, TreeGradients } from "@gbt/core";
import type { BinRule, NodeHistogram, RowPasses } from "@gbt/split-hist/internal";
import { batchesOf } from "./batches.js";
import type { DeviceBins } from "./device-bins.js";
import { Passes } from "./passes.js";
import { type Section, sectionsOf } from "./sections.js";
import type { Session } from "./session.js";
import { SIDE, UNMOVED } from "./shaders/layout.js";
import { type Job, type Places, type Rule, tableBytes, tallyOf } from "./tables.js";

/** A split whose rows are still in their parent's places. */
interface Waiting {
  readonly nodes: Expansion;
  readonly how: BinRule;
  readonly places: Places;
}

/** As the route shader has it. */
const otherHalf = (half: number): number => (half === 0 ? 1 : 0);

/**
 * hist's passes over rows that are on the GPU. Only each node's ranges are known here. A split waits
 * until a child's histogram is wanted, and goes in the same submission; a tree's last splits never do.
 */
export class DeviceRows implements RowPasses {
  readonly #counts: boolean;
  readonly #data: DeviceBins;
  readonly #session: Session;
  readonly #passes: Passes;
  readonly #places = new Map<number, Places>();
  /** By either child. */
  readonly #waiting = new Map<number, Waiting>();
  #sections: readonly Section[] = [];

  constructor(data: DeviceBins, session: Session, { executor, counting }: FinderContext) {
    this.#counts = counting !== undefined;
    this.#data = data;
    this.#session = session;
    this.#passes = new Passes(data, session, executor);
  }

  startTree(gradients: TreeGradients, features: readonly number[]): Promise<void> {
    const { layout, shards } = this.#data;
    this.#sections = sectionsOf(layout, features, gradients, this.#counts, this.#session.limits);
    this.#waiting.clear();
    this.#places.clear();
    const ends = shards.map(({ rows }) => rows);
    this.#places.set(0, { half: UNMOVED, starts: ends.map(() => 0), ends });
    return this.#passes.sendPairs(gradients.pairs);
  }

  split(nodes: Expansion, how: BinRule): void {
    const waiting = { nodes, how, places: this.#placesOf(nodes.node) };
    this.#places.delete(nodes.node);
    this.#waiting.set(nodes.left, waiting).set(nodes.right, waiting);
  }

  async build(nodes: readonly NodeHistogram[]): Promise<void> {
    for (const section of this.#sections) {
      const resultBytes = section.bytes + this.#passes.tallyBytes;
      const batches = batchesOf(nodes, this.#session.limits.bufferBytes, ({ node }) =>
        Math.max(resultBytes, tableBytes(this.#waiting.get(node)?.how)),
      );
      for (const batch of batches) await this.#buildSection(batch, section);
    }
  }

  async addLeaves(
    leaves: readonly Leaf[],
    margins: Float32Array,
    output: number,
    outputs: number,
  ): Promise<void> {
    const values = new Map(leaves.map(({ node, value }) => [node, value]));
    const jobs = leaves.flatMap(({ node, value }): (Job & Rule)[] => {
      const split = this.#waiting.get(node);
      if (!split) return [{ places: this.#placesOf(node), values: [value, value] }];
      const { left, right } = split.nodes;
      return node === left ? [{ ...split, values: [value, values.get(right) as number] }] : [];
    });
    for (const batch of batchesOf(jobs, this.#session.limits.bufferBytes, ({ how }) =>
      tableBytes(how),
    ))
      await this.#passes.writeLeaves(batch);
    await this.#passes.addLeafValues(margins.subarray(output), outputs);
  }

  async close(): Promise<void> {
    this.#session.close();
  }

  #placesOf(node: number): Places {
    return this.#places.get(node) as Places;
  }

  async #buildSection(nodes: readonly NodeHistogram[], section: Section): Promise<void> {
    const numbers = new Map<Waiting, number>();
    const jobs = nodes.map(({ node, histogram }) => {
      const parent = this.#waiting.get(node);
      if (!parent) return { histogram, places: this.#placesOf(node) };
      const split = numbers.get(parent) ?? numbers.size;
      numbers.set(parent, split);
      const places = { ...parent.places, half: otherHalf(parent.places.half) };
      return {
        histogram,
        places,
        split,
        side: node === parent.nodes.left ? SIDE.left : SIDE.right,
      };
    });
    const splits = Array.from(numbers, ([waiting, split]) => ({ ...waiting, split }));
    const tallies = await this.#passes.routeAndSum(splits, jobs, section);

    for (const { nodes: children, places, split } of splits) {
      const { starts, ends } = places;
      const half = otherHalf(places.half);
      const middles = starts.map((start, i) => start + tallies[tallyOf(split, i, starts.length)]);
      this.#places.set(children.left, { half, starts, ends: middles });
      this.#places.set(children.right, { half, starts: middles, ends });
      this.#waiting.delete(children.left);
      this.#waiting.delete(children.right);
    }
  }
}
