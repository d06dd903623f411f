import type { FinderContext, GradientSum, NodeQuery } from "@gbt/core";
import type { Span } from "../device/buffers.js";
import type { Commands } from "../device/commands.js";
import { GrowingBuffer } from "../device/growing-buffer.js";
import type { Session } from "../device/session.js";
import type { DeviceFeature } from "../rows/device-bins.js";
import { bitsOfFloat, WORD_BITS, WORD_BYTES } from "../shaders/layout.js";
import { pickShader } from "../shaders/pick.js";
import { rankShader } from "../shaders/rank.js";
import { scanShader } from "../shaders/scan.js";
import { BEST_WORDS, SEARCH_LANES } from "../shaders/search-layout.js";
import { type Answer, AnswerReader } from "./answers.js";
import { type CategorySettings, type SearchRules, searchRulesOf } from "./search-rules.js";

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
  /** Is told what was found in a node, and the sums of the root's rows. */
  answer(node: number, answer: Answer | undefined): void;
  total(sums: GradientSum): void;
}

/** Finds the best split in each of some histograms on the device: the one that hist's scan would. */
export class Scanner {
  readonly #features: number;
  readonly #rules: SearchRules;
  readonly #reader: AnswerReader;
  readonly #ruleBuffer: Span;
  readonly #divided: Span;
  readonly #lists: GrowingBuffer;
  readonly #bests: GrowingBuffer;

  constructor(
    features: readonly DeviceFeature[],
    settings: CategorySettings,
    context: FinderContext,
    session: Session,
  ) {
    this.#features = features.length;
    this.#rules = searchRulesOf(features, settings, context);
    this.#reader = new AnswerReader(features, this.#rules.divided, context);
    this.#lists = new GrowingBuffer(session.buffers);
    this.#bests = new GrowingBuffer(session.buffers);
    const { words, divided } = this.#rules;
    [this.#ruleBuffer, this.#divided] = session.send(() =>
      [words, Uint32Array.from(divided)].map((own) => {
        const span = session.buffers.allocate("storage", own.byteLength);
        session.buffers.write(span.buffer, 0, own);
        return span;
      }),
    );
  }

  /** The most that one node adds to any of its buffers. */
  get nodeBytes(): number {
    const { listWords, answerWords } = this.#rules;
    return Math.max(listWords, answerWords, this.#features * BEST_WORDS) * WORD_BYTES;
  }

  scan(commands: Commands, scans: readonly Scan[], sums: Span, tree: ScannedTree): void {
    const { divided, listWords, answerWords } = this.#rules;
    const count = scans.length;
    const searches = count * this.#features;
    const { table, masks } = this.#queryTables(commands, scans, tree.anyFeature);
    const spans = {
      table,
      masks,
      rules: this.#ruleBuffer,
      divided: this.#divided,
      sums,
      scales: tree.scales,
      lists: this.#lists.room(commands, Math.max(1, count * listWords) * WORD_BYTES),
      bests: this.#bests.room(commands, searches * BEST_WORDS * WORD_BYTES),
      bars: commands.scratch(count * WORD_BYTES),
      answers: commands.scratch(count * answerWords * WORD_BYTES),
    };
    commands.dispatch(rankShader, count * divided.length, spans);
    commands.dispatch(scanShader, Math.ceil(searches / SEARCH_LANES), spans);
    commands.dispatch(pickShader, Math.ceil(count / SEARCH_LANES), spans);
    commands.read(spans.answers, (words) => {
      const units = tree.units();
      // Words are signed here, as a sum's high one is.
      const signed = new Int32Array(words.buffer, words.byteOffset, words.length);
      if (scans[0].query.node === 0) tree.total(this.#reader.totalAt(signed, 0, units));
      for (let i = 0; i < count; i++)
        tree.answer(scans[i].query.node, this.#reader.answerAt(signed, i * answerWords, units));
    });
  }

  #queryTables(
    commands: Commands,
    scans: readonly Scan[],
    anyFeature: number,
  ): Record<"table" | "masks", Span> {
    const table = [scans.length, anyFeature];
    const masks: number[] = [];
    let masked: readonly number[] | undefined;
    let firstWord = 0;
    for (let i = 0; i < scans.length; i++) {
      const { features, bounds, key = 0 } = scans[i].query;
      // Neighbours share a mask unless each node has features of its own.
      if (features !== masked) firstWord = addMask(masks, features, this.#features);
      masked = features;
      table.push(
        scans[i].histogram,
        firstWord,
        key | 0,
        bitsOfFloat(bounds[0]),
        bitsOfFloat(bounds[1]),
      );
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
