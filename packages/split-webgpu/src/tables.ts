// Writes the jobs and rules that shaders/layout.ts declares.
import { writeSides } from "@gbt/split-core/internal";
import type { BinLayout, BinRule } from "@gbt/split-hist/internal";
import { fieldOf } from "./device-bins.js";
import {
  JOB_WORDS,
  NO_SIDES,
  RULE_WORDS,
  SIDE,
  TABLE_WORDS,
  TALLY_WORDS,
  WORD_BYTES,
} from "./shaders/layout.js";

const WORD_BITS = 32;

/** Where a node's row numbers are. */
export interface Places {
  readonly half: number;
  /** Its range in each shard's order. */
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

export interface Job {
  readonly places: Places;
  /** Its split, among those that this submission routes. */
  readonly split?: number;
  readonly side?: number;
}

/** Without `how`, every row goes left. */
export interface Rule {
  readonly how?: BinRule;
  readonly values?: readonly [left: number, right: number];
}

export const tallyOf = (split: number, shard: number, shards: number): number =>
  (split * shards + shard) * TALLY_WORDS;

export function jobTable(
  jobs: readonly Job[],
  shard: number,
  rowCells: number,
  tileRows: number,
): { words: Uint32Array<ArrayBuffer>; tiles: number } {
  const words = new Uint32Array(TABLE_WORDS + jobs.length * JOB_WORDS);
  let tiles = 0;
  jobs.forEach(({ places: { half, starts, ends }, split = 0, side = SIDE.whole }, i) => {
    const tally = tallyOf(split, shard, starts.length);
    words.set([tiles, starts[shard], ends[shard], half, tally, side], TABLE_WORDS + i * JOB_WORDS);
    tiles += Math.ceil((ends[shard] - starts[shard]) / tileRows);
  });
  words.set([jobs.length, tiles, rowCells]);
  return { words, tiles };
}

function sideWords(how?: BinRule): number {
  return typeof how?.rule === "object" ? Math.ceil((how.feature.bins + 1) / WORD_BITS) : 0;
}

/** The most that one node adds to any of these tables. */
export function tableBytes(how?: BinRule): number {
  return Math.max(TABLE_WORDS + JOB_WORDS, RULE_WORDS, sideWords(how)) * WORD_BYTES;
}

export function ruleTables(
  list: readonly Rule[],
  layout: BinLayout,
): Record<"rules" | "sides", Uint32Array<ArrayBuffer>> {
  const rules = new Uint32Array(list.length * RULE_WORDS);
  const floats = new Float32Array(rules.buffer);
  const sides = new Uint32Array(list.reduce((sum, { how }) => sum + sideWords(how), 0));
  let firstSide = 0;
  list.forEach(({ how, values = [0, 0] }, i) => {
    rules.set(testOf(how, layout, firstSide), i * RULE_WORDS);
    floats.set(values, (i + 1) * RULE_WORDS - values.length);
    if (typeof how?.rule !== "object") return;
    const bytes = new Uint8Array(how.feature.bins + 1);
    writeSides(bytes, how.feature.bins, how.rule, how.missingLeft);
    for (let code = 0; code < bytes.length; code++)
      sides[firstSide + Math.floor(code / WORD_BITS)] |= bytes[code] << (code % WORD_BITS);
    firstSide += sideWords(how);
  });
  return { rules, sides };
}

/** A rule's words up to its values. */
function testOf(how: BinRule | undefined, layout: BinLayout, firstSide: number): number[] {
  if (!how) return [0, 0, 0, 0, 0, NO_SIDES];
  const { feature, rule, missingLeft } = how;
  const field = fieldOf(feature, layout);
  if (typeof rule !== "number") return [...field, 0, 0, firstSide];
  // The code for missing values comes after the last bin's.
  return [...field, rule, feature.bins - rule + (missingLeft ? 0 : 1), NO_SIDES];
}
