import type { FinderContext, GradientSum, NodeQuery, Split } from "@gbt/core";
import type { CategorySettings } from "@gbt/split-core/internal";
import type { BinLayout, BinRule } from "@gbt/split-hist/internal";
import type { Commands } from "./commands.js";
import { GrowingBuffer } from "./growing-buffer.js";
import { type SearchRules, searchRulesOf } from "./search-rules.js";
import type { Session } from "./session.js";
import { NONE, WORD_BITS, WORD_BYTES } from "./shaders/layout.js";
import { pickShader } from "./shaders/pick.js";
import { rankShader } from "./shaders/rank.js";
import { scanShader } from "./shaders/scan.js";
import { ANSWER, BEST_WORDS, FLAG, QUERY_WORDS, SEARCH_LANES } from "./shaders/search-layout.js";
import type { Span } from "./spans.js";

const WORD_RANGE = 0x1_0000_0000;
/** The words of a table before its queries. */
const HEAD_WORDS = 2;

export interface Scan {
  readonly query: NodeQuery;
  readonly histogram: number;
}

export interface Found {
  readonly split: Split;
  readonly inBins: BinRule;
}

export interface Answer {
  readonly total: GradientSum;
  readonly found?: Found;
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
  readonly #layout: BinLayout;
  readonly #rules: SearchRules;
  readonly #heavierSide: boolean;
  readonly #maxCatToOnehot: number;
  readonly #catL2?: number;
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
    this.#layout = layout;
    this.#rules = searchRulesOf(layout, settings, context);
    this.#heavierSide = context.unseenMissing === "heavier";
    this.#maxCatToOnehot = settings.maxCatToOnehot;
    this.#catL2 = context.smoothing?.catL2;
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
    return Math.max(listWords, answerWords, this.#layout.features.length * BEST_WORDS) * WORD_BYTES;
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
    const searches = count * this.#layout.features.length;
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
      const view = new DataView(words.buffer, words.byteOffset, words.byteLength);
      use(scans.map((_, i) => this.#answerAt(view, i * answerWords, units)));
    });
  }

  #queryTables(
    commands: Commands,
    scans: readonly Scan[],
    anyFeature: number,
  ): Record<"table" | "masks", Span> {
    const maskWords = Math.ceil(this.#layout.features.length / WORD_BITS);
    const lists = [...new Set(scans.map(({ query }) => query.features))];
    const firstWords = new Map(lists.map((list, i) => [list, i * maskWords]));
    const masks = new Uint32Array(lists.length * maskWords);
    for (const [list, first] of firstWords)
      for (const feature of list)
        masks[first + Math.floor(feature / WORD_BITS)] |= 1 << (feature % WORD_BITS);

    const table = new Uint32Array(HEAD_WORDS + scans.length * QUERY_WORDS);
    const floats = new Float32Array(table.buffer);
    table.set([scans.length, anyFeature]);
    scans.forEach(({ histogram, query: { features, bounds, key = 0 } }, i) => {
      const at = HEAD_WORDS + i * QUERY_WORDS;
      table.set([histogram, firstWords.get(features) as number, key], at);
      floats.set(bounds, at + QUERY_WORDS - bounds.length);
    });
    return { table: commands.table(table), masks: commands.table(masks) };
  }

  #answerAt(view: DataView, first: number, units: GradientSum): Answer {
    const word = (field: number): number => view.getUint32((first + field) * WORD_BYTES, true);
    /** The 64-bit sum at one field, less that at another. Only the last addition rounds. */
    const integer = (field: number, less?: number): number =>
      less === undefined
        ? (word(field + 1) | 0) * WORD_RANGE + word(field)
        : ((word(field + 1) | 0) - (word(less + 1) | 0)) * WORD_RANGE + (word(field) - word(less));
    const sumAt = (field: number, less?: number): GradientSum => ({
      grad: integer(field, less) * units.grad,
      hess: integer(field + 2, less && less + 2) * units.hess,
    });

    const total = sumAt(ANSWER.total);
    const index = word(ANSWER.feature);
    if (index === NONE || Number.isNaN(total.hess)) return { total };
    const feature = this.#layout.features[index];
    const [flags, count] = [word(ANSWER.flags), word(ANSWER.count)];
    const [left, right] = [sumAt(ANSWER.left), sumAt(ANSWER.total, ANSWER.left)];
    const byWeight = this.#heavierSide && !(flags & FLAG.metMissing);
    const missingLeft = byWeight ? left.hess > right.hess : (flags & FLAG.missingLeft) !== 0;
    const categories = feature.cuts
      ? undefined
      : ({
          side: flags & FLAG.listedRight ? "right" : "left",
          codes: Array.from({ length: count }, (_, i) => word(ANSWER.codes + i)).sort(ascending),
        } as const);
    // With no bins on the left, only missing values go there.
    const rule = categories ?? feature.cuts?.[count - 1] ?? -Infinity;
    const gain = view.getFloat64((first + ANSWER.gain) * WORD_BYTES, true);
    const divides = categories && feature.bins >= this.#maxCatToOnehot;
    const extraLambda = (divides && this.#catL2) || undefined;
    return {
      total,
      found: {
        inBins: { feature, missingLeft, rule: categories ?? count },
        split: { feature: index, missingLeft, gain, left, right, extraLambda, rule },
      },
    };
  }
}

const ascending = (a: number, b: number): number => a - b;
