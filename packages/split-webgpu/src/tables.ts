// Writes the jobs and rules that shaders/layout.ts declares.
import { writeSides } from "@gbt/split-core/internal";
import type { BinLayout, BinRule } from "@gbt/split-hist/internal";
import type { Commands } from "./commands.js";
import { type DeviceBins, fieldOf } from "./device-bins.js";
import {
  JOB_WORDS,
  NONE,
  RULE_WORDS,
  SIDE,
  TABLE_WORDS,
  TALLY_WORDS,
  WORD_BITS,
  WORD_BYTES,
} from "./shaders/layout.js";
import type { Span } from "./spans.js";

/** Where a node's row numbers are. */
export interface Places {
  readonly half: number;
  /** Its range in each shard's order. */
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

export interface Job {
  readonly places: Places;
  /** Its split, among those that are routed along with it. */
  readonly split?: number;
  readonly side?: number;
  /** Its histogram's first entry. */
  readonly histogram?: number;
}

/** A split, with its children if it is part of a whole tree; or a leaf of one. */
export type Rule =
  | { readonly how: BinRule; readonly left?: number; readonly right?: number }
  | { readonly value: number };

export const tallyOf = (split: number, shard: number, shards: number): number =>
  (split * shards + shard) * TALLY_WORDS;

export function jobTable(
  jobs: readonly Job[],
  { shards, rowCells, offset }: DeviceBins,
  shard: number,
  plane: number,
  tileRows: number,
): { words: Uint32Array<ArrayBuffer>; tiles: number } {
  const words = new Uint32Array(TABLE_WORDS + jobs.length * JOB_WORDS);
  let tiles = 0;
  jobs.forEach(({ places, split = 0, side = SIDE.whole, histogram = 0 }, i) => {
    const [start, end] = [places.starts[shard], places.ends[shard]];
    const tally = tallyOf(split, shard, shards.length);
    words.set(
      [tiles, start, end, places.half, tally, side, histogram],
      TABLE_WORDS + i * JOB_WORDS,
    );
    tiles += Math.ceil((end - start) / tileRows);
  });
  const { firstRow, rows } = shards[shard];
  words.set([jobs.length, tiles, rowCells, offset + firstRow, plane * rows]);
  return { words, tiles };
}

/** The most that one node adds to any of these tables, or to the tallies. */
export function nodeBytes({ layout, shards }: DeviceBins): number {
  const sides = layout.features.reduce((most, { bins }) => Math.max(most, sideWords(bins)), 0);
  const tallies = shards.length * TALLY_WORDS;
  return Math.max(TABLE_WORDS + JOB_WORDS, RULE_WORDS, sides, tallies) * WORD_BYTES;
}

const sideWords = (bins: number): number => Math.ceil((bins + 1) / WORD_BITS);

export function ruleTables(
  commands: Commands,
  list: readonly Rule[],
  layout: BinLayout,
): Record<"rules" | "sides", Span> {
  const rules = new Uint32Array(list.length * RULE_WORDS);
  const floats = new Float32Array(rules.buffer);
  const sides: number[] = [];
  list.forEach((rule, i) => {
    const end = (i + 1) * RULE_WORDS;
    if ("value" in rule) {
      rules[end - 2] = NONE;
      floats[end - 1] = rule.value;
    } else {
      const { how, left = 0, right = 0 } = rule;
      rules.set(
        [...fieldOf(how.feature, layout), ...testOf(how, sides), left, right],
        i * RULE_WORDS,
      );
    }
  });
  return { rules: commands.table(rules), sides: commands.table(sides) };
}

/** A rule's words between its field and its children. One on categories adds to `sides`. */
function testOf({ feature: { bins }, rule, missingLeft }: BinRule, sides: number[]): number[] {
  // The code for missing values comes after the last bin's.
  if (typeof rule === "number") return [rule, bins - rule + (missingLeft ? 0 : 1), NONE];
  const first = sides.length;
  const bytes = new Uint8Array(bins + 1);
  writeSides(bytes, bins, rule, missingLeft);
  for (let word = 0; word < sideWords(bins); word++) sides.push(0);
  for (let code = 0; code < bytes.length; code++)
    sides[first + Math.floor(code / WORD_BITS)] |= bytes[code] << (code % WORD_BITS);
  return [0, 0, first];
}
