// Lays out some of a table's columns for a workspace: their cells, and their entries in its histogram.

import type { Arena, Executor } from "@gbt/core";
import { ENTRY_BYTES } from "@gbt/split-core/internal";
import type { Binning } from "../cuts/cuts.js";
import { type CodeCopy, copierOf } from "./code-copies.js";
import type { Column } from "./columns.js";
import type { TreeShape } from "./estimates.js";
import * as layout from "./layout.js";

/** A group's entries should fit the L1 cache, beside the rows that pass through it. */
const CACHED_ENTRIES = 1600;
/** Two-byte codes must be able to count them. */
const WIDE_ENTRIES = 1 << 16;

/** The arrays are records as layout.ts describes them. */
export interface WorkspaceLayout {
  readonly slots: Uint32Array;
  readonly slabs: Uint32Array;
  readonly groups: Uint32Array;
  readonly spreads: Uint32Array;
  readonly histogramBytes: number;
  /** The entries of all its features' bins. */
  readonly bins: number;
}

export async function layOutWorkspace(
  columns: readonly Column[],
  binnings: readonly Binning[],
  { rows, gathers }: TreeShape,
  executor: Executor,
): Promise<WorkspaceLayout> {
  const { arena } = executor;
  const entriesIn = ({ joint, size, features }: Column): number =>
    joint ? size : binnings[features[0]].bins + 1;
  const [narrow, wide] = [false, true].map((kind) => columns.filter(({ wide }) => wide === kind));
  // Each group takes a pass over the rows, so a few narrow columns do better to join the wide ones.
  const grouped =
    wide.length > 0 && columns.length <= layout.MOST_LANES
      ? groupsOf(columns, entriesIn, WIDE_ENTRIES)
      : [
          ...groupsOf(narrow, entriesIn, CACHED_ENTRIES),
          ...groupsOf(wide, entriesIn, WIDE_ENTRIES),
        ];
  let histogramBytes = 0;
  const take = (bytes: number): number => {
    histogramBytes += bytes;
    return histogramBytes - bytes;
  };

  const groups = arena.allocate(Uint32Array, grouped.length * layout.GROUP_WORDS);
  const slabs: number[] = [];
  const copies: CodeCopy[] = [];
  const placed: { column: Column; entries: number; group: number }[] = [];
  for (let group = 0; group < grouped.length; ) {
    let end = group;
    let bytes = 0;
    while (end < grouped.length && bytes + cellBytes(grouped[end]) <= layout.SLAB_BYTES)
      bytes += cellBytes(grouped[end++]);
    // A row that is fetched from memory should not straddle two cache lines.
    const stride = gathers ? 2 ** Math.ceil(Math.log2(bytes)) : bytes;
    const cells = arena.reserve(rows * stride);
    slabs.push(cells, stride, group, end);
    for (let cell = 0; group < end; cell += cellBytes(grouped[group++])) {
      const lanes = grouped[group];
      const wide = isWide(lanes);
      const first = histogramBytes;
      const at = group * layout.GROUP_WORDS;
      groups[at + layout.GROUP_CELL] = cell;
      groups[at + layout.GROUP_LANES] = lanes.length;
      groups[at + layout.GROUP_WIDE] = +wide;
      groups[at + layout.GROUP_ENTRIES] = first;
      for (const [lane, column] of lanes.entries()) {
        const entries = take(wide ? entriesIn(column) * ENTRY_BYTES : layout.LANE_BYTES);
        placed.push({ column, entries, group });
        copies.push({
          from: column.codes,
          fromStride: column.wide ? 2 : 1,
          fromWide: column.wide,
          to: cells + cell + lane * (wide ? 2 : 1),
          toStride: stride,
          wide,
          offset: (entries - first) / ENTRY_BYTES,
        });
      }
    }
  }
  await copierOf(copies, executor)(0, rows);

  // Members join the list that is being walked, and so are spread after the codes that hold them.
  const spreads: number[] = [];
  for (const {
    column: { joint, size },
    entries,
    group,
  } of placed) {
    if (!joint) continue;
    const [first, second] = joint.members.map((column) => {
      const own = take(entriesIn(column) * ENTRY_BYTES);
      placed.push({ column, entries: own, group });
      return own;
    });
    for (let code = 0; code < size; code++) {
      spreads.push(
        entries + code * ENTRY_BYTES,
        first + joint.pairs[2 * code] * ENTRY_BYTES,
        second + joint.pairs[2 * code + 1] * ENTRY_BYTES,
      );
    }
  }

  const features = placed
    .filter(({ column }) => !column.joint)
    .sort((a, b) => a.column.features[0] - b.column.features[0]);
  return {
    slots: place(
      features.flatMap(({ column, entries, group }) => [column.features[0], entries, group]),
      arena,
    ),
    slabs: place(slabs, arena),
    groups,
    spreads: place(spreads, arena),
    histogramBytes,
    bins: features.reduce((sum, { column }) => sum + entriesIn(column), 0),
  };
}

function isWide(lanes: readonly Column[]): boolean {
  return lanes.some(({ wide }) => wide);
}

function cellBytes(lanes: readonly Column[]): number {
  return lanes.length * (isWide(lanes) ? 2 : 1);
}

function place(words: readonly number[], arena: Arena): Uint32Array {
  const placed = arena.allocate(Uint32Array, words.length);
  placed.set(words);
  return placed;
}

/** The fewest groups of about equal size, of which none has over `most` entries unless it is one column. */
function groupsOf(
  columns: readonly Column[],
  entriesIn: (column: Column) => number,
  most: number,
): Column[][] {
  const sorted = columns.toSorted((a, b) => entriesIn(b) - entriesIn(a));
  const sumOf = (group: readonly Column[]): number =>
    group.reduce((sum, column) => sum + entriesIn(column), 0);
  let count = Math.ceil(Math.max(columns.length / layout.MOST_LANES, sumOf(columns) / most));
  for (; ; count++) {
    const groups = Array.from({ length: count }, (): Column[] => []);
    for (const [index, column] of sorted.entries()) groups[index % count].push(column);
    if (groups.every((group) => group.length === 1 || sumOf(group) <= most)) return groups;
  }
}
