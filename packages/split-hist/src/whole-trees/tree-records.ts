import type { Arena, GrownNodes, TreeRequest } from "@gbt/core/internal";
import type { Binning } from "../cuts.js";
import * as layout from "./layout.js";

/** One array in the arena, seen as each type that its records hold. */
interface Views {
  readonly words: Int32Array;
  readonly singles: Float32Array;
  readonly doubles: Float64Array;
}

function allocateViews(length: number, arena: Arena): Views {
  const words = arena.allocate(Int32Array, length);
  const { buffer, byteOffset } = words;
  return {
    words,
    singles: new Float32Array(buffer, byteOffset, length),
    doubles: new Float64Array(buffer, byteOffset, length / 2),
  };
}

/** Passes a batch of requests to the kernels, and reads the trees that they grow. */
export class TreeRecords {
  readonly address: number;
  readonly #requests: Views;
  readonly #grown: readonly { nodes: Views; codes: Uint16Array }[];
  readonly #cuts: readonly (Float32Array | undefined)[];

  /** A categorical split lists at most `mostListed` codes. */
  constructor(
    size: number,
    leaves: number,
    mostListed: number,
    binnings: readonly Binning[],
    arena: Arena,
  ) {
    this.#requests = allocateViews(size * layout.TREE_WORDS, arena);
    this.address = this.#requests.words.byteOffset;
    this.#cuts = binnings.map(({ cuts }) => cuts);
    this.#grown = Array.from({ length: size }, (_, index) => {
      const nodes = allocateViews(2 * leaves * layout.GROWN_WORDS, arena);
      const codes = arena.allocate(Uint16Array, leaves * mostListed);
      this.#requests.words[index * layout.TREE_WORDS + layout.TREE_GROWN] = nodes.words.byteOffset;
      this.#requests.words[index * layout.TREE_WORDS + layout.TREE_CODES] = codes.byteOffset;
      return { nodes, codes };
    });
  }

  write(
    index: number,
    { gradients, output, eta, featureKeys }: TreeRequest,
    margins: Float32Array,
  ): void {
    const { words, singles, doubles } = this.#requests;
    const at = index * layout.TREE_WORDS;
    doubles[(at + layout.TREE_GRAD_SCALE) / 2] = gradients.gradScale;
    doubles[(at + layout.TREE_HESS_SCALE) / 2] = gradients.hessScale;
    words[at + layout.TREE_PAIRS] = gradients.pairs.byteOffset;
    words[at + layout.TREE_MARGINS] = margins.byteOffset + 4 * output;
    singles[at + layout.TREE_ETA] = eta;
    words[at + layout.TREE_TREE_KEY] = featureKeys.tree;
    words[at + layout.TREE_LEVEL_KEY] = featureKeys.level;
    words[at + layout.TREE_NODE_KEY] = featureKeys.node;
    words[at + layout.TREE_NODE_COUNT] = 0;
  }

  /** 0 until the tree is grown. */
  nodeCount(index: number): number {
    return this.#requests.words[index * layout.TREE_WORDS + layout.TREE_NODE_COUNT];
  }

  read(index: number): GrownNodes {
    const count = this.nodeCount(index);
    const { nodes, codes } = this.#grown[index];
    const { words, singles, doubles } = nodes;
    const left = new Array<number>(count);
    const right = new Array<number>(count);
    const feature = new Array<number>(count);
    const threshold = new Array<number>(count);
    const missingLeft = new Array<number>(count);
    const value = new Array<number>(count);
    const gain = new Array<number>(count);
    const cover = new Array<number>(count);
    const categories: { node: number; side: "left" | "right"; codes: number[] }[] = [];
    for (let node = 0, at = 0, nextCode = 0; node < count; node++, at += layout.GROWN_WORDS) {
      const child = words[at + layout.GROWN_LEFT];
      const isLeaf = child < 0;
      left[node] = child;
      right[node] = isLeaf ? -1 : child + 1;
      feature[node] = isLeaf ? -1 : words[at + layout.GROWN_FEATURE];
      missingLeft[node] = isLeaf ? 0 : words[at + layout.GROWN_MISSING_LEFT];
      value[node] = singles[at + layout.GROWN_VALUE];
      gain[node] = isLeaf ? 0 : doubles[(at + layout.GROWN_GAIN) >> 1];
      cover[node] = doubles[(at + layout.GROWN_COVER) >> 1];
      threshold[node] = 0;
      if (isLeaf) continue;
      const cuts = this.#cuts[feature[node]];
      const detail = words[at + layout.GROWN_COUNT];
      // With no bins on the left, only missing values go there.
      if (cuts) threshold[node] = detail > 0 ? cuts[detail - 1] : -Infinity;
      else {
        const listed = new Array<number>(detail);
        for (let i = 0; i < detail; i++) listed[i] = codes[nextCode++];
        categories.push({
          node,
          side: words[at + layout.GROWN_LISTED_RIGHT] ? "right" : "left",
          codes: listed,
        });
      }
    }
    return categories.length > 0
      ? { left, right, feature, threshold, missingLeft, value, gain, cover, categories }
      : { left, right, feature, threshold, missingLeft, value, gain, cover };
  }
}
