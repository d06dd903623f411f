import type { Expansion, Leaf } from "@gbt/core";
import type { UniformDraw } from "@gbt/core/internal";
import type { BinRule } from "@gbt/split-hist/internal";
import type { Commands } from "./commands.js";
import type { DeviceBins } from "./device-bins.js";
import type { Session } from "./session.js";
import { histogramShader } from "./shaders/histogram.js";
import {
  HISTOGRAM_TILE,
  LANES,
  NONE,
  ROUTE_TILE,
  SCALE_WORDS,
  SIDE,
  TALLY_WORDS,
  UNMOVED,
  WORD_BYTES,
} from "./shaders/layout.js";
import { leavesShader } from "./shaders/leaves.js";
import { drawShader, routeShader } from "./shaders/route.js";
import type { Shader } from "./shaders/shader.js";
import type { Limits } from "./shared-device.js";
import { type Span, spanOf } from "./spans.js";
import { type Job, jobTable, type Places, type Rule, ruleTables, tallyOf } from "./tables.js";

/** The derivatives that a tree is fitted to, and which rows'. */
export interface TreeSource {
  /** For each shard. */
  readonly pairs: readonly GPUBuffer[];
  readonly plane: number;
  readonly draw: UniformDraw;
}

/** Row-major margins, in a buffer for each shard. */
export interface MarginTarget {
  readonly margins: readonly GPUBuffer[];
  readonly output: number;
  readonly outputs: number;
}

export type AddLeaves = (commands: Commands, leaves: readonly Leaf[], to: MarginTarget) => void;

/** A section that is on the device. */
export interface SectionTables {
  readonly slabCount: number;
  readonly section: Span;
  readonly columns: Span;
}

/** A split whose rows are still in their parent's places. Without `how`, it is the draw. */
interface Waiting {
  readonly nodes: Pick<Expansion, "left" | "right">;
  readonly how?: BinRule;
  readonly places: Places;
}

/** As the route shader has it. */
const otherHalf = (half: number): number => (half === 0 ? 1 : 0);

export const rowShaders = ({ localEntries }: Limits): Shader[] => [
  drawShader,
  routeShader,
  histogramShader(localEntries),
  leavesShader,
];

/**
 * Which rows each node of a growing tree holds. Only their ranges are known here. A split waits until a
 * child's histogram is wanted, and goes in the same submission; a tree's last splits never do.
 */
export class TreeRows {
  /** For the caller to fill before each tree is built on. */
  readonly scales: Span;
  readonly #data: DeviceBins;
  readonly #histogramShader: ReturnType<typeof histogramShader>;
  readonly #orders: readonly GPUBuffer[];
  readonly #places = new Map<number, Places>();
  /** By either child. */
  readonly #waiting = new Map<number, Waiting>();
  /** By node. */
  #splits: Rule[] = [];
  #source?: TreeSource;

  constructor(data: DeviceBins, session: Session) {
    this.#data = data;
    this.#histogramShader = histogramShader(session.limits.localEntries);
    [this.scales, this.#orders] = session.send(() => [
      spanOf(session.allocate("uniform", SCALE_WORDS * WORD_BYTES)),
      data.shards.map(({ rows }) => session.allocate("storage", 2 * rows * WORD_BYTES)),
    ]);
  }

  start(source: TreeSource): void {
    const ends = this.#data.shards.map(({ rows }) => rows);
    const places = { half: UNMOVED, starts: ends.map(() => 0), ends };
    this.#source = source;
    this.#splits = [];
    this.#places.clear();
    this.#waiting.clear();
    this.#waiting.set(0, { nodes: { left: 0, right: NONE }, places });
  }

  split(nodes: Expansion, how: BinRule): void {
    const { node, left, right } = nodes;
    const waiting = { nodes, how, places: this.#places.get(node) as Places };
    this.#splits[node] = { how, left, right };
    this.#places.delete(node);
    this.#waiting.set(left, waiting).set(right, waiting);
  }

  /**
   * Adds each node's rows to the entries from its `histogram` on. It first routes the parents that are
   * waiting, whose children can be built on again only once the submission has been waited for.
   */
  sum(
    commands: Commands,
    nodes: readonly { readonly node: number; readonly histogram: number }[],
    { slabCount, section, columns }: SectionTables,
    sums: Span,
  ): void {
    const numbers = new Map<Waiting, number>();
    const jobs = nodes.map(({ node, histogram }): Job => {
      const parent = this.#waiting.get(node);
      if (!parent) return { histogram, places: this.#places.get(node) as Places };
      const split = numbers.get(parent) ?? numbers.size;
      numbers.set(parent, split);
      const { half, starts, ends } = parent.places;
      const side = node === parent.nodes.left ? SIDE.left : SIDE.right;
      return { histogram, places: { half: otherHalf(half), starts, ends }, split, side };
    });
    const tallies = this.#route(commands, [...numbers.keys()]);
    const { scales } = this;
    this.#overShards(commands, jobs, HISTOGRAM_TILE, (tiles, own) => {
      const buffers = { ...own, tallies, section, columns, sums, scales };
      commands.dispatch(this.#histogramShader, tiles * slabCount, buffers);
    });
  }

  /** For the tree as it is now, whatever is grown here later. */
  leafAdder(): AddLeaves {
    const { shards, layout, rowCells } = this.#data;
    const splits = this.#splits;
    return (commands, leaves, { margins, output, outputs }) => {
      const nodes = splits.slice();
      for (const leaf of leaves) nodes[leaf.node] = leaf;
      const { rules, sides } = ruleTables(commands, nodes, layout);
      shards.forEach(({ rows, bins }, shard) => {
        const table = commands.table([rows, rowCells, output, outputs]);
        const buffers = { table, bins, rules, sides, margins: margins[shard] };
        commands.dispatch(leavesShader, Math.ceil(rows / LANES), buffers);
      });
    };
  }

  /** Gives the tallies. */
  #route(commands: Commands, splits: readonly Waiting[]): Span {
    const { shards, layout } = this.#data;
    const tallies = commands.scratch(splits.length * shards.length * TALLY_WORDS * WORD_BYTES);
    if (splits.length === 0) return tallies;
    const jobs = splits.map(({ places }, split) => ({ places, split }));
    if (splits[0].how) {
      const rules = ruleTables(commands, splits as readonly Rule[], layout);
      this.#overShards(commands, jobs, ROUTE_TILE, (tiles, own) =>
        commands.dispatch(routeShader, tiles, { ...own, ...rules, tallies }),
      );
    } else {
      const { key, lastKept } = (this.#source as TreeSource).draw;
      const draw = commands.table([key, lastKept]);
      this.#overShards(commands, jobs, ROUTE_TILE, (tiles, own) =>
        commands.dispatch(drawShader, tiles, { ...own, draw, tallies }),
      );
    }
    commands.read(tallies, (counts) => this.#noteRouted(splits, counts));
    return tallies;
  }

  #noteRouted(splits: readonly Waiting[], tallies: Uint32Array): void {
    splits.forEach(({ nodes: { left, right }, places }, split) => {
      const { starts, ends } = places;
      const half = otherHalf(places.half);
      const middles = starts.map((start, i) => start + tallies[tallyOf(split, i, starts.length)]);
      this.#places.set(left, { half, starts, ends: middles });
      this.#places.set(right, { half, starts: middles, ends });
      this.#waiting.delete(left);
      this.#waiting.delete(right);
    });
  }

  #overShards(
    commands: Commands,
    jobs: readonly Job[],
    tileRows: number,
    dispatch: (tiles: number, own: ShardBuffers) => void,
  ): void {
    const { pairs, plane } = this.#source as TreeSource;
    this.#data.shards.forEach(({ bins }, shard) => {
      const { words, tiles } = jobTable(jobs, this.#data, shard, plane, tileRows);
      if (tiles === 0) return;
      const table = commands.table(words);
      dispatch(tiles, { table, bins, order: this.#orders[shard], pairs: pairs[shard] });
    });
  }
}

type ShardBuffers = Record<"bins" | "order" | "pairs", GPUBuffer> & { readonly table: Span };
