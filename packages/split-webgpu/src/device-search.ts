import {
  type Expansion,
  type GradientSum,
  type NodeQuery,
  powerOfTwo,
  type Split,
} from "@gbt/core";
import type { Answer, Found } from "./answers.js";
import type { Commands } from "./commands.js";
import type { DeviceBins } from "./device-bins.js";
import { GrowingBuffer } from "./growing-buffer.js";
import type { HistogramSlots } from "./histogram-slots.js";
import type { Scan, ScannedTree, Scanner } from "./scanner.js";
import { wholeSection } from "./sections.js";
import type { Session, Work } from "./session.js";
import { ALL_ZERO, NOT_FINITE } from "./shaders/layout.js";
import type { SharedWait } from "./shared-wait.js";
import { type SectionTables, TreeRows, type TreeSource } from "./tree-rows.js";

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
  readonly #kept = new Map<number, number>();
  readonly #answers = new Map<number, Answer>();
  #expanded: Expansion[] = [];
  #root?: NodeQuery;
  #features: readonly number[] = [];
  #tables?: SectionTables;
  #tree?: ScannedTree;

  constructor(parts: SearchParts) {
    this.rows = new TreeRows(parts.data, parts.session);
    this.#parts = parts;
    this.#tableBuffers = [new GrowingBuffer(parts.session), new GrowingBuffer(parts.session)];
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
    this.#forget();
    this.rows.start(source);
    this.#root = root;
    this.#tree = { anyFeature: features[0], scales, units: () => units };
    await this.#parts.wait.run((commands) => {
      setScales(commands);
      commands.read(scales, (powers) => {
        units = unitsOf(powers[0] | 0, powers[1] | 0);
      });
      if (features !== this.#features) this.#useFeatures(commands, features);
      this.#search(commands, [{ parent: 0, children: [root] }]);
    });
    return (this.#answers.get(0) as Answer).total;
  }

  async findSplits(nodes: readonly NodeQuery[]): Promise<(Split | null)[]> {
    if (nodes[0] !== this.#root) {
      const families =
        nodes[0].node === 0 ? [{ parent: 0, children: nodes }] : this.#familiesOf(nodes);
      await this.#parts.wait.run((commands) => this.#search(commands, families));
    }
    return nodes.map(({ node }) => {
      const split = this.#answers.get(node)?.found?.split ?? null;
      if (!split) this.#release(node);
      return split;
    });
  }

  async applySplits(expansions: readonly Expansion[]): Promise<void> {
    for (const expansion of expansions) {
      this.#expanded.push(expansion);
      this.rows.split(expansion, this.#foundAt(expansion.node).inBins);
    }
  }

  #foundAt(node: number): Found {
    return this.#answers.get(node)?.found as Found;
  }

  #release(node: number): void {
    const histogram = this.#kept.get(node);
    if (histogram !== undefined) this.#parts.slots.release(histogram);
    this.#kept.delete(node);
  }

  #forget(): void {
    for (const node of this.#kept.keys()) this.#release(node);
    this.#answers.clear();
    this.#expanded = [];
  }

  #useFeatures(commands: Commands, features: readonly number[]): void {
    const { data, countBits, session } = this.#parts;
    const own = wholeSection(data.layout, features, countBits, session.limits);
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
      const { split } = this.#foundAt(node);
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
    const builds: { node: number; histogram: number }[] = [];
    const differences: number[] = [];
    const scans: Scan[] = [];
    let next = first;
    for (; next < families.length; next++) {
      const { parent, children } = families[next];
      const inherited = this.#kept.get(parent);
      const built = inherited === undefined ? children : children.slice(0, -1);
      if (slots.available < built.length) break;
      for (const query of built) {
        const histogram = slots.take();
        builds.push({ node: query.node, histogram });
        scans.push({ query, histogram });
        if (inherited !== undefined) differences.push(inherited, histogram);
      }
      // The last child's histogram is what is left of its parent's.
      if (inherited !== undefined)
        scans.push({ query: children[built.length], histogram: inherited });
      this.#kept.delete(parent);
    }

    const sums = slots.sums(commands);
    slots.clear(
      commands,
      builds.map(({ histogram }) => histogram),
    );
    this.rows.sum(commands, builds, this.#tables as SectionTables, sums);
    slots.subtract(commands, differences);
    scanner.scan(commands, scans, sums, this.#tree as ScannedTree, (answers) => {
      for (let i = 0; i < scans.length; i++) this.#answers.set(scans[i].query.node, answers[i]);
    });
    // Whether a node will be split is not known yet.
    for (const { query, histogram } of scans) {
      if (!query.last && slots.keep(histogram)) this.#kept.set(query.node, histogram);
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
