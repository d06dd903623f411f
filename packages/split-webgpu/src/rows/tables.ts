// Writes the jobs and rules that shaders/layout.ts declares.
import type { CategorySet } from "@gbt/core";
import type { Span } from "../device/buffers.js";
import type { Commands } from "../device/commands.js";
import {
  bitsOfFloat,
  JOB_WORDS,
  NONE,
  RULE_WORDS,
  TABLE_WORDS,
  TALLY_WORDS,
  WORD_BITS,
  WORD_BYTES,
} from "../shaders/layout.js";
import type { DeviceBins, DeviceFeature } from "./device-bins.js";

/** Where a node's row numbers are. */
export interface Places {
  readonly half: number;
  /** Its range in each shard's order. */
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

/** A pass over one node's rows. */
export interface Job {
  readonly places: Places;
  /** Its split, among those that are routed along with it. */
  readonly split: number;
  readonly side: number;
  /** Its histogram's first entry. */
  readonly histogram: number;
}

/** A split in terms of bin codes. */
export interface CodeSplit {
  readonly feature: DeviceFeature;
  readonly missingLeft: boolean;
  /** How many of a numeric feature's bins go left, or which categories go to which side. */
  readonly rule: number | CategorySet;
}

/** A split and its children. */
export interface Branch {
  readonly how: CodeSplit;
  readonly left: number;
  readonly right: number;
}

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
  for (let i = 0; i < jobs.length; i++) {
    const { places, split, side, histogram } = jobs[i];
    const start = places.starts[shard];
    const end = places.ends[shard];
    const tally = tallyOf(split, shard, shards.length);
    words.push(tiles, start, end, places.half, tally, side, histogram);
    tiles += Math.ceil((end - start) / tileRows);
  }
  words[1] = tiles;
  return { words, tiles };
}

/** The most that one node adds to any of these tables, or to the tallies. */
export function nodeBytes({ features, shards }: DeviceBins): number {
  const sides = features.reduce((most, { bins }) => Math.max(most, sideWords(bins)), 0);
  const tallies = shards.length * TALLY_WORDS;
  return Math.max(TABLE_WORDS + JOB_WORDS, RULE_WORDS, sides, tallies) * WORD_BYTES;
}

const sideWords = (bins: number): number => Math.ceil((bins + 1) / WORD_BITS);

/** A rule for each node: a branch, or a leaf's value. */
export function ruleTables(
  commands: Commands,
  nodes: readonly (Branch | number)[],
): Record<"rules" | "sides", Span> {
  const rules: number[] = [];
  const sides: number[] = [];
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    if (typeof node === "number") {
      rules.push(0, 0, 0, 0, 0, 0, NONE | 0, bitsOfFloat(node));
      continue;
    }
    const { feature, missingLeft, rule } = node.how;
    const { cell, shift, mask, bins } = feature;
    const isCut = typeof rule === "number";
    const firstRight = isCut ? rule : 0;
    // The code for missing values comes after the last bin's.
    const rightCount = bins - firstRight + (missingLeft ? 0 : 1);
    const firstSide = isCut ? NONE | 0 : addSides(sides, bins, rule, missingLeft);
    rules.push(cell, shift, mask, firstRight, rightCount, firstSide, node.left, node.right);
  }
  return { rules: commands.table(rules), sides: commands.table(sides) };
}

/** Adds a bit for each code, 1 if it goes right. Gives the first of their words. */
function addSides(sides: number[], bins: number, set: CategorySet, missingLeft: boolean): number {
  const first = sides.length;
  const othersGoRight = set.side === "left";
  const flip = (code: number): void => {
    sides[first + Math.floor(code / WORD_BITS)] ^= 1 << (code % WORD_BITS);
  };
  for (let word = 0; word < sideWords(bins); word++) sides.push(othersGoRight ? ~0 : 0);
  for (const code of set.codes) flip(code);
  if (missingLeft === othersGoRight) flip(bins);
  return first;
}
