import type { Expansion, Leaf } from "@gbt/core";
import type { Span } from "../device/buffers.js";
import type { Commands } from "../device/commands.js";
import type { Session } from "../device/session.js";
import type { Limits } from "../device/shared-device.js";
import { histogramShader } from "../shaders/histogram.js";
import {
  HISTOGRAM_TILE,
  LANES,
  ROUTE_TILE,
  SCALE_WORDS,
  SIDE,
  TALLY_WORDS,
  UNMOVED,
  WORD_BYTES,
} from "../shaders/layout.js";
import { leavesShader } from "../shaders/leaves.js";
import { drawShader, routeShader } from "../shaders/route.js";
import type { Shader } from "../shaders/shader.js";
import type { DeviceBins } from "./device-bins.js";
import {
  type Branch,
  type CodeSplit,
  type Job,
  jobTable,
  type Places,
  ruleTables,
  tallyOf,
} from "./tables.js";

/** The derivatives that a tree is fitted to, and which rows'. */
export interface TreeSource {
  /** For each shard. */
  readonly pairs: readonly Span[];
  readonly plane: number;
  /** A row is drawn if its hash under the key is at most `lastKept`. */
  readonly draw: { readonly key: number; readonly lastKept: number };
}

/** Row-major margins, in a buffer for each shard. */
interface MarginTarget {
  readonly margins: readonly Span[];
  readonly output: number;
  readonly outputs: number;
}

type AddLeaves = (commands: Commands, leaves: readonly Leaf[], to: MarginTarget) => void;

/** A section that is on the device. */
export interface SectionTables {
  readonly slabCount: number;
  readonly section: Span;
  readonly columns: Span;
}

/** A histogram to add a node's rows to. */
export interface Build {
  readonly node: number;
  /** Its first entry. */
  readonly histogram: number;
}

/** A split whose rows are still in their parent's places. Without `how`, it is the draw. */
interface Unrouted {
  readonly how?: CodeSplit;
  readonly left: number;
  readonly right: number;
  readonly places: Places;
  /** Its number among those that are routed together, once it is one of them. */
  number?: number;
}

/** The right child of the draw. */
const NO_NODE = -1;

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
  readonly #orders: readonly Span[];
  /** By node: its places, once it has its own; the split that is to give it them; and its own split. */
  #places: Places[] = [];
  #unrouted: (Unrouted | undefined)[] = [];
  #branches: Branch[] = [];
  #source?: TreeSource;

  constructor(data: DeviceBins, session: Session) {
    this.#data = data;
    this.#histogramShader = histogramShader(session.limits.localEntries);
    [this.scales, this.#orders] = session.send(() => [
      session.buffers.allocate("uniform", SCALE_WORDS * WORD_BYTES),
      data.shards.map(({ rows }) => session.buffers.allocate("storage", 2 * rows * WORD_BYTES)),
    ]);
  }

  start(source: TreeSource): void {
    const ends = this.#data.shards.map(({ rows }) => rows);
    const places = { half: UNMOVED, starts: ends.map(() => 0), ends };
    this.#source = source;
    this.#places = [];
    this.#unrouted = [{ how: undefined, left: 0, right: NO_NODE, places, number: undefined }];
    this.#branches = [];
  }

  split({ node, left, right }: Expansion, how: CodeSplit): void {
    const split = { how, left, right, places: this.#places[node], number: undefined };
    this.#branches[node] = split;
    this.#unrouted[left] = split;
    this.#unrouted[right] = split;
  }

  /**
   * Adds each node's rows to the entries from its `histogram` on. It first routes the parents that need
   * it, whose children can be built on again only once the submission has been waited for.
   */
  sum(
    commands: Commands,
    builds: readonly Build[],
    { slabCount, section, columns }: SectionTables,
    sums: Span,
  ): void {
    const routed: Unrouted[] = [];
    const jobs = builds.map(({ node, histogram }): Job => {
      const parent = this.#unrouted[node];
      if (!parent) return { places: this.#places[node], split: 0, side: SIDE.whole, histogram };
      parent.number ??= routed.push(parent) - 1;
      const { half, starts, ends } = parent.places;
      const places = { half: otherHalf(half), starts, ends };
      const side = node === parent.left ? SIDE.left : SIDE.right;
      return { places, split: parent.number, side, histogram };
    });
    const tallies = this.#route(commands, routed);
    const { scales } = this;
    this.#overShards(commands, jobs, HISTOGRAM_TILE, (tiles, table, bins, order, pairs) => {
      const spans = { table, bins, order, pairs, tallies, section, columns, sums, scales };
      commands.dispatch(this.#histogramShader, tiles * slabCount, spans);
    });
  }

  /** For the tree as it is now, whatever is grown here later. */
  leafAdder(): AddLeaves {
    const { shards, rowCells } = this.#data;
    const branches = this.#branches;
    return (commands, leaves, { margins, output, outputs }) => {
      const nodes: (Branch | number)[] = branches.slice();
      for (let i = 0; i < leaves.length; i++) nodes[leaves[i].node] = leaves[i].value;
      const { rules, sides } = ruleTables(commands, nodes);
      shards.forEach(({ rows, bins }, shard) => {
        const table = commands.table([rows, rowCells, output, outputs]);
        const spans = { table, bins, rules, sides, margins: margins[shard] };
        commands.dispatch(leavesShader, Math.ceil(rows / LANES), spans);
      });
    };
  }

  /** Gives the tallies. */
  #route(commands: Commands, splits: readonly Unrouted[]): Span {
    const { shards } = this.#data;
    const tallies = commands.scratch(splits.length * shards.length * TALLY_WORDS * WORD_BYTES);
    if (splits.length === 0) return tallies;
    const jobs = splits.map(({ places }, split) => ({
      places,
      split,
      side: SIDE.whole,
      histogram: 0,
    }));
    if (splits[0].how) {
      const { rules, sides } = ruleTables(commands, splits as readonly Branch[]);
      this.#overShards(commands, jobs, ROUTE_TILE, (tiles, table, bins, order) =>
        commands.dispatch(routeShader, tiles, { table, order, tallies, bins, rules, sides }),
      );
    } else {
      const { key, lastKept } = (this.#source as TreeSource).draw;
      const draw = commands.table([key, lastKept]);
      this.#overShards(commands, jobs, ROUTE_TILE, (tiles, table, _, order, pairs) =>
        commands.dispatch(drawShader, tiles, { table, order, tallies, pairs, draw }),
      );
    }
    commands.read(tallies, (counts) => {
      for (let split = 0; split < splits.length; split++)
        this.#noteRouted(splits[split], split, counts);
    });
    return tallies;
  }

  #noteRouted({ left, right, places }: Unrouted, split: number, tallies: Uint32Array): void {
    const { starts, ends } = places;
    const half = otherHalf(places.half);
    const middles = starts.slice();
    for (let shard = 0; shard < starts.length; shard++)
      middles[shard] += tallies[tallyOf(split, shard, starts.length)];
    this.#places[left] = { half, starts, ends: middles };
    this.#unrouted[left] = undefined;
    if (right === NO_NODE) return;
    this.#places[right] = { half, starts: middles, ends };
    this.#unrouted[right] = undefined;
  }

  #overShards(
    commands: Commands,
    jobs: readonly Job[],
    tileRows: number,
    dispatch: (tiles: number, table: Span, bins: Span, order: Span, pairs: Span) => void,
  ): void {
    const { pairs, plane } = this.#source as TreeSource;
    const { shards } = this.#data;
    for (let shard = 0; shard < shards.length; shard++) {
      const { words, tiles } = jobTable(jobs, this.#data, shard, plane, tileRows);
      if (tiles > 0)
        dispatch(
          tiles,
          commands.table(words),
          shards[shard].bins,
          this.#orders[shard],
          pairs[shard],
        );
    }
  }
}
