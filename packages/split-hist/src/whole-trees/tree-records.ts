import type { Arena, GrownNodes, TreeRequest } from "@gbt/core";
import type { Binning } from "../cuts/cuts.js";
import * as layout from "./layout.js";

const { GROWN_WORDS } = layout;

/** By feature; none for a categorical one. */
type Cuts = readonly (Float32Array | undefined)[];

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
  readonly #cuts: Cuts;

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
      const nodes = allocateViews(2 * leaves * GROWN_WORDS, arena);
      const codes = arena.allocate(Uint16Array, leaves * mostListed);
      this.#requests.words[index * layout.TREE_WORDS + layout.TREE_GROWN] = nodes.words.byteOffset;
      this.#requests.words[index * layout.TREE_WORDS + layout.TREE_CODES] = codes.byteOffset;
      return { nodes, codes };
    });
  }

  write(
    index: number,
    { gradients, output, eta, featureKeys, thresholdKey }: TreeRequest,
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
    words[at + layout.TREE_THRESHOLD_KEY] = thresholdKey;
    words[at + layout.TREE_NODE_COUNT] = 0;
  }

  /** 0 until the tree is grown. */
  nodeCount(index: number): number {
    return this.#requests.words[index * layout.TREE_WORDS + layout.TREE_NODE_COUNT];
  }

  // Each field has a short loop of its own, since V8 would optimise one long loop several times over.
  read(index: number): GrownNodes {
    const count = this.nodeCount(index);
    const { nodes, codes } = this.#grown[index];
    const { words, singles, doubles } = nodes;
    const feature = wordsOf(words, layout.GROWN_FEATURE, count);
    const grown = {
      left: wordsOf(words, layout.GROWN_LEFT, count),
      right: wordsOf(words, layout.GROWN_RIGHT, count),
      feature,
      threshold: thresholdsOf(words, feature, this.#cuts),
      missingLeft: wordsOf(words, layout.GROWN_MISSING_LEFT, count),
      value: floatsOf(singles, layout.GROWN_VALUE, count),
      gain: floatsOf(doubles, layout.GROWN_GAIN, count),
      cover: floatsOf(doubles, layout.GROWN_COVER, count),
    };
    const categories = categoriesOf(words, feature, this.#cuts, codes);
    return categories.length > 0 ? Object.assign(grown, { categories }) : grown;
  }
}

/** One field of the first `count` grown records. */
function wordsOf(words: Int32Array, field: number, count: number): number[] {
  const values = new Array<number>(count);
  for (let node = 0; node < count; node++) values[node] = words[node * GROWN_WORDS + field];
  return values;
}

function floatsOf(floats: Float32Array | Float64Array, field: number, count: number): number[] {
  const shift = floats.BYTES_PER_ELEMENT >> 3;
  const values = new Array<number>(count);
  for (let node = 0; node < count; node++)
    values[node] = floats[(node * GROWN_WORDS + field) >> shift];
  return values;
}

function thresholdsOf(words: Int32Array, feature: readonly number[], cuts: Cuts): number[] {
  const values = new Array<number>(feature.length);
  for (let node = 0; node < feature.length; node++) {
    const own = feature[node] < 0 ? undefined : cuts[feature[node]];
    const bins = words[node * GROWN_WORDS + layout.GROWN_COUNT];
    // With no bins on the left, only missing values go there.
    values[node] = !own ? 0 : bins > 0 ? own[bins - 1] : -Infinity;
  }
  return values;
}

function categoriesOf(
  words: Int32Array,
  feature: readonly number[],
  cuts: Cuts,
  codes: Uint16Array,
): NonNullable<GrownNodes["categories"]> {
  const categories: { node: number; side: "left" | "right"; codes: number[] }[] = [];
  for (let node = 0, next = 0; node < feature.length; node++) {
    if (feature[node] < 0 || cuts[feature[node]]) continue;
    const listed = new Array<number>(words[node * GROWN_WORDS + layout.GROWN_COUNT]);
    for (let i = 0; i < listed.length; i++) listed[i] = codes[next++];
    const side = words[node * GROWN_WORDS + layout.GROWN_LISTED_RIGHT] ? "right" : "left";
    categories.push({ node, side, codes: listed });
  }
  return categories;
}
