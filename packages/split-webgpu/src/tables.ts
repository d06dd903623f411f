// Writes the jobs and rules that shaders/layout.ts declares.
import type { CategorySet } from "@gbt/core";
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
): { words: number[]; tiles: number } {
  const { firstRow, rows } = shards[shard];
  const words = [jobs.length, 0, rowCells, offset + firstRow, plane * rows];
  let tiles = 0;
  for (const { places, split = 0, side = SIDE.whole, histogram = 0 } of jobs) {
    const start = places.starts[shard];
    const end = places.ends[shard];
    words.push(
      tiles,
      start,
      end,
      places.half,
      tallyOf(split, shard, shards.length),
      side,
      histogram,
    );
    tiles += Math.ceil((end - start) / tileRows);
  }
  words[1] = tiles;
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
      return;
    }
    const { how, left = 0, right = 0 } = rule;
    const { cell, shift, mask } = fieldOf(how.feature, layout);
    const isCut = typeof how.rule === "number";
    const firstRight = isCut ? how.rule : 0;
    // The code for missing values comes after the last bin's.
    const rightCount = how.feature.bins - firstRight + (how.missingLeft ? 0 : 1);
    const firstSide = isCut ? NONE : addSides(sides, how.feature.bins, how.rule, how.missingLeft);
    rules.set([cell, shift, mask, firstRight, rightCount, firstSide, left, right], i * RULE_WORDS);
  });
  return { rules: commands.table(rules), sides: commands.table(sides) };
}

/** Gives the first of the words that it adds. */
function addSides(sides: number[], levels: number, set: CategorySet, missingLeft: boolean): number {
  const first = sides.length;
  const bytes = new Uint8Array(levels + 1);
  writeSides(bytes, levels, set, missingLeft);
  for (let word = 0; word < sideWords(levels); word++) sides.push(0);
  for (let code = 0; code < bytes.length; code++)
    sides[first + Math.floor(code / WORD_BITS)] |= bytes[code] << (code % WORD_BITS);
  return first;
}
