import {
  type Expansion,
  type GradientSum,
  type NodeQuery,
  powerOfTwo,
  type Split,
} from "@gbt/core";
import type { Commands } from "../device/commands.js";
import { GrowingBuffer } from "../device/growing-buffer.js";
import type { Session, Work } from "../device/session.js";
import type { SharedWait } from "../device/shared-wait.js";
import type { DeviceBins } from "../rows/device-bins.js";
import { wholeSection } from "../rows/sections.js";
import { type Build, type SectionTables, TreeRows, type TreeSource } from "../rows/tree-rows.js";
import { ALL_ZERO, NOT_FINITE } from "../shaders/layout.js";
import type { Answer } from "./answers.js";
import type { HistogramSlots } from "./histogram-slots.js";
import type { Scan, ScannedTree, Scanner } from "./scanner.js";

/** What the trees of one run share. */
export interface SearchParts {
  readonly data: DeviceBins;
  readonly countBits: number;
  readonly session: Session;
  readonly wait: SharedWait;
  readonly slots: HistogramSlots;
  readonly scanner: Scanner;
}

/** Nodes to search that divide a parent's rows, the one with fewer first. The root is its own parent. */
interface Family {
  readonly parent: number;
  readonly children: readonly NodeQuery[];
}

/** Only the sums of its rows are wanted. */
const UNASKED_ROOT: NodeQuery = {
  node: 0,
  features: [],
  bounds: [-Infinity, Infinity],
  last: false,
};

/**
 * Searches one tree at a time, whose histograms never leave the device. A level is one submission, in
 * as many batches as there is room for: each routes, sums, subtracts and scans.
 */
export class DeviceSearch {
  readonly rows: TreeRows;
  readonly #parts: SearchParts;
  readonly #tableBuffers: readonly GrowingBuffer[];
  /** By node: its histogram, if that is kept, and what was found in it. */
  #kept: (number | undefined)[] = [];
  #answers: (Answer | undefined)[] = [];
  #expanded: Expansion[] = [];
  #root?: NodeQuery;
  #features: readonly number[] = [];
  #tables?: SectionTables;
  #tree?: ScannedTree;

  constructor(parts: SearchParts) {
    this.rows = new TreeRows(parts.data, parts.session);
    this.#parts = parts;
    this.#tableBuffers = [
      new GrowingBuffer(parts.session.buffers),
      new GrowingBuffer(parts.session.buffers),
    ];
  }

  /** The other trees' work then waits for this one's, until it leaves. */
  join(): void {
    this.#parts.wait.join(this);
  }

  leave(): void {
    this.#forget();
    this.#parts.wait.leave(this);
  }

  /** Builds and searches the root, after `setScales`. Gives its sums. */
  async start(
    source: TreeSource,
    features: readonly number[],
    root: NodeQuery = UNASKED_ROOT,
    setScales: Work = () => {},
  ): Promise<GradientSum> {
    const { scales } = this.rows;
    let units: GradientSum;
    let total: GradientSum | undefined;
    this.#forget();
    this.rows.start(source);
    this.#root = root;
    this.#tree = {
      anyFeature: features[0],
      scales,
      units: () => units,
      answer: (node, answer) => {
        this.#answers[node] = answer;
      },
      total: (sums) => {
        total = sums;
      },
    };
    await this.#parts.wait.run((commands) => {
      setScales(commands);
      commands.read(scales, (powers) => {
        units = unitsOf(powers[0] | 0, powers[1] | 0);
      });
      if (features !== this.#features) this.#useFeatures(commands, features);
      this.#search(commands, [{ parent: 0, children: [root] }]);
    });
    return total as GradientSum;
  }

  async findSplits(nodes: readonly NodeQuery[]): Promise<(Split | null)[]> {
    if (nodes[0] !== this.#root) {
      const families =
        nodes[0].node === 0 ? [{ parent: 0, children: nodes }] : this.#familiesOf(nodes);
      await this.#parts.wait.run((commands) => this.#search(commands, families));
    }
    return nodes.map(({ node }) => {
      const split = this.#answers[node]?.split ?? null;
      if (!split) this.#release(node);
      return split;
    });
  }

  async applySplits(expansions: readonly Expansion[]): Promise<void> {
    for (let i = 0; i < expansions.length; i++) {
      const expansion = expansions[i];
      this.#expanded.push(expansion);
      this.rows.split(expansion, (this.#answers[expansion.node] as Answer).inBins);
    }
  }

  #release(node: number): void {
    const histogram = this.#kept[node];
    if (histogram === undefined) return;
    this.#parts.slots.release(histogram);
    this.#kept[node] = undefined;
  }

  #forget(): void {
    for (let node = 0; node < this.#kept.length; node++) this.#release(node);
    this.#kept = [];
    this.#answers = [];
    this.#expanded = [];
  }

  #useFeatures(commands: Commands, features: readonly number[]): void {
    const { data, countBits, session } = this.#parts;
    const own = wholeSection(data.features, features, countBits, session.limits);
    const [section, columns] = [own.slabs, own.columns].map((words, i) => {
      const span = this.#tableBuffers[i].room(commands, words.byteLength);
      commands.copy(commands.table(words), span);
      return span;
    });
    this.#features = features;
    this.#tables = { slabCount: own.slabCount, section, columns };
  }

  /** The sibling with the smaller hessian is taken to have fewer rows. */
  #familiesOf(nodes: readonly NodeQuery[]): Family[] {
    const queries = new Map<number, NodeQuery>();
    for (const query of nodes) queries.set(query.node, query);
    const families: Family[] = [];
    for (const { node, left, right } of this.#expanded.splice(0)) {
      const first = queries.get(left);
      if (!first) {
        this.#release(node);
        continue;
      }
      const second = queries.get(right) as NodeQuery;
      const { split } = this.#answers[node] as Answer;
      const children = split.left.hess > split.right.hess ? [second, first] : [first, second];
      families.push({ parent: node, children });
    }
    return families;
  }

  #search(commands: Commands, families: readonly Family[]): void {
    for (let done = 0; done < families.length; ) done = this.#searchSome(commands, families, done);
  }

  /** Searches as many families, from `first`, as there are histograms for. Returns where it stopped. */
  #searchSome(commands: Commands, families: readonly Family[], first: number): number {
    const { slots, scanner } = this.#parts;
    const builds: Build[] = [];
    const differences: number[] = [];
    const scans: Scan[] = [];
    let next = first;
    for (; next < families.length; next++) {
      const { parent, children } = families[next];
      const inherited = this.#kept[parent];
      // The last child's histogram is what is left of its parent's.
      const built = children.length - (inherited === undefined ? 0 : 1);
      if (slots.available < built) break;
      for (let child = 0; child < built; child++) {
        const histogram = slots.take();
        builds.push({ node: children[child].node, histogram });
        scans.push({ query: children[child], histogram });
        if (inherited !== undefined) differences.push(inherited, histogram);
      }
      if (inherited === undefined) continue;
      scans.push({ query: children[built], histogram: inherited });
      this.#kept[parent] = undefined;
    }

    const sums = slots.clearTaken(commands);
    this.rows.sum(commands, builds, this.#tables as SectionTables, sums);
    slots.subtract(commands, differences);
    scanner.scan(commands, scans, sums, this.#tree as ScannedTree);
    // Whether a node will be split is not known yet.
    for (let i = 0; i < scans.length; i++) {
      const { query, histogram } = scans[i];
      if (!query.last && slots.keep(histogram)) this.#kept[query.node] = histogram;
      else slots.release(histogram);
    }
    return next;
  }
}

function unitsOf(gradPower: number, hessPower: number): GradientSum {
  if (gradPower === NOT_FINITE || hessPower === NOT_FINITE) return { grad: NaN, hess: NaN };
  const unit = (power: number): number => (power === ALL_ZERO ? 1 : powerOfTwo(-power));
  return { grad: unit(gradPower), hess: unit(hessPower) };
}
