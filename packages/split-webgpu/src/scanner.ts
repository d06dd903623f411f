import type { FinderContext, GradientSum, NodeQuery } from "@gbt/core";
import type { CategorySettings } from "@gbt/split-core/internal";
import type { BinLayout } from "@gbt/split-hist/internal";
import { type Answer, AnswerReader } from "./answers.js";
import type { Commands } from "./commands.js";
import { GrowingBuffer } from "./growing-buffer.js";
import { type SearchRules, searchRulesOf } from "./search-rules.js";
import type { Session } from "./session.js";
import { WORD_BITS, WORD_BYTES } from "./shaders/layout.js";
import { pickShader } from "./shaders/pick.js";
import { rankShader } from "./shaders/rank.js";
import { scanShader } from "./shaders/scan.js";
import { BEST_WORDS, QUERY_WORDS, SEARCH_LANES } from "./shaders/search-layout.js";
import type { Span } from "./spans.js";

/** The words of a table before its queries. */
const HEAD_WORDS = 2;

export interface Scan {
  readonly query: NodeQuery;
  readonly histogram: number;
}

/** What the scanner needs to know of a tree. */
export interface ScannedTree {
  readonly anyFeature: number;
  readonly scales: Span;
  /** What an integer sum of 1 stands for. It is read only once the answers have come. */
  units(): GradientSum;
}

/** Finds the best split in each of some histograms on the device: the one that hist's scan would. */
export class Scanner {
  readonly #features: number;
  readonly #rules: SearchRules;
  readonly #reader: AnswerReader;
  readonly #ruleBuffer: GPUBuffer;
  readonly #divided: GPUBuffer;
  readonly #lists: GrowingBuffer;
  readonly #bests: GrowingBuffer;

  constructor(
    layout: BinLayout,
    settings: CategorySettings,
    context: FinderContext,
    session: Session,
  ) {
    this.#features = layout.features.length;
    this.#rules = searchRulesOf(layout, settings, context);
    this.#reader = new AnswerReader(layout, this.#rules.divided, context);
    this.#lists = new GrowingBuffer(session);
    this.#bests = new GrowingBuffer(session);
    const { words, divided } = this.#rules;
    [this.#ruleBuffer, this.#divided] = session.send(() =>
      [words, Uint32Array.from(divided)].map((own) => {
        const buffer = session.allocate("storage", own.byteLength);
        session.write(buffer, 0, own);
        return buffer;
      }),
    );
  }

  /** The most that one node adds to any of its buffers. */
  get nodeBytes(): number {
    const { listWords, answerWords } = this.#rules;
    return Math.max(listWords, answerWords, this.#features * BEST_WORDS) * WORD_BYTES;
  }

  scan(
    commands: Commands,
    scans: readonly Scan[],
    sums: Span,
    tree: ScannedTree,
    use: (answers: Answer[]) => void,
  ): void {
    const { divided, listWords, answerWords } = this.#rules;
    const count = scans.length;
    const searches = count * this.#features;
    const buffers = {
      ...this.#queryTables(commands, scans, tree.anyFeature),
      rules: this.#ruleBuffer,
      divided: this.#divided,
      sums,
      scales: tree.scales,
      lists: this.#lists.room(commands, Math.max(1, count * listWords) * WORD_BYTES),
      bests: this.#bests.room(commands, searches * BEST_WORDS * WORD_BYTES),
      bars: commands.scratch(count * WORD_BYTES),
      answers: commands.scratch(count * answerWords * WORD_BYTES),
    };
    commands.dispatch(rankShader, count * divided.length, buffers);
    commands.dispatch(scanShader, Math.ceil(searches / SEARCH_LANES), buffers);
    commands.dispatch(pickShader, Math.ceil(count / SEARCH_LANES), buffers);
    commands.read(buffers.answers, (words) => {
      const units = tree.units();
      // Words are signed here, as a sum's high one is.
      const signed = new Int32Array(words.buffer, words.byteOffset, words.length);
      use(scans.map((_, i) => this.#reader.read(signed, i * answerWords, units)));
    });
  }

  #queryTables(
    commands: Commands,
    scans: readonly Scan[],
    anyFeature: number,
  ): Record<"table" | "masks", Span> {
    const masks: number[] = [];
    const firstWords = new Map<readonly number[], number>();
    const table = new Uint32Array(HEAD_WORDS + scans.length * QUERY_WORDS);
    const floats = new Float32Array(table.buffer);
    table.set([scans.length, anyFeature]);
    let at = HEAD_WORDS;
    for (const { histogram, query } of scans) {
      const { features, bounds, key = 0 } = query;
      if (!firstWords.has(features))
        firstWords.set(features, addMask(masks, features, this.#features));
      table[at++] = histogram;
      table[at++] = firstWords.get(features) as number;
      table[at++] = key;
      floats[at++] = bounds[0];
      floats[at++] = bounds[1];
    }
    return { table: commands.table(table), masks: commands.table(masks) };
  }
}

/** Gives the first of the words that it adds. */
function addMask(masks: number[], features: readonly number[], all: number): number {
  const first = masks.length;
  for (let bits = 0; bits < all; bits += WORD_BITS) masks.push(0);
  for (const feature of features)
    masks[first + Math.floor(feature / WORD_BITS)] |= 1 << (feature % WORD_BITS);
  return first;
}
