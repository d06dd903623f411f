// A table's codes as columns, and joint codes for those of few values.

import type { Executor, TrainingRows } from "@gbt/core";
import { codeBytesOf, layOutBins } from "../bins/bin-layout.js";
import { fillPages } from "../bins/fill-pages.js";
import { COST } from "../costs.js";
import { type Binning, BYTE_CODES } from "../cuts/cuts.js";
import * as kernels from "../generated/kernels.js";
import { CELL_BYTES, PAGE_ROW_MULTIPLE } from "../layout.js";
import { copierOf } from "./code-copies.js";

/** A column is tried with this many others before it is left as it is. A vain try ends within a few hundred rows. */
const MOST_TRIES = 6;
/** Codes are made a page at a time, and then copied to their columns. */
const PAGE_ROWS = 16_384;

export interface Column {
  /** The address of its codes. */
  readonly codes: number;
  readonly wide: boolean;
  /** All its codes are below this. */
  readonly size: number;
  /** Its one feature, or all that it joins. */
  readonly features: readonly number[];
  /** For a joint code: its two members, and their codes for each of its own. */
  readonly joint?: { readonly members: readonly [Column, Column]; readonly pairs: Uint8Array };
}

/** A column for each feature. */
export async function binColumns(
  data: TrainingRows,
  binnings: readonly Binning[],
  executor: Executor,
): Promise<Column[]> {
  const { arena } = executor;
  const { rows } = data;
  const columns = binnings.map((binning, feature): Column => {
    const codeBytes = codeBytesOf(binning);
    return {
      codes: arena.reserve(rows * codeBytes),
      wide: codeBytes === 2,
      size: binning.bins + +binning.hasMissing,
      features: [feature],
    };
  });
  await arena.temporarily(async () => {
    const pageRows = Math.min(PAGE_ROWS, Math.ceil(rows / PAGE_ROW_MULTIPLE) * PAGE_ROW_MULTIPLE);
    const bins = layOutBins(binnings, pageRows, arena);
    const address = arena.reserve(bins.pageBytes);
    const copies = columns.map(({ codes, wide }, feature) => ({
      from: address + bins.features[feature].column,
      fromStride: CELL_BYTES,
      to: codes,
      toStride: wide ? 2 : 1,
      fromWide: wide,
      wide,
      offset: 0,
    }));
    const copy = copierOf(copies, executor);
    await fillPages(data, bins, executor, {
      addressOf: () => address,
      filled: (page) => copy(page * pageRows, Math.min(pageRows, rows - page * pageRows)),
    });
  });
  return columns;
}

/**
 * Joins the columns of fewest values again and again, while the pairs that occur number at most `most`.
 * So up to eight flags share a byte, and the columns of a one-hot encoding all share one.
 */
export async function joinColumns(
  columns: readonly Column[],
  rows: number,
  most: number,
  executor: Executor,
): Promise<Column[]> {
  const { arena } = executor;
  const limit = Math.min(most, BYTE_CODES);
  const done = columns.filter(({ size }) => size > limit);
  const open = columns.filter(({ size }) => size <= limit).sort((a, b) => a.size - b.size);
  const found = arena.allocate(Uint16Array, 1 + limit);
  let joint = 0;

  async function join(first: Column, second: Column): Promise<Column | undefined> {
    joint ||= arena.reserve(rows);
    const task = {
      first: first.codes,
      firstCodes: first.size,
      second: second.codes,
      secondCodes: second.size,
      rows,
      most: limit,
      joint,
      found: found.byteOffset,
    };
    await executor.run(kernels.joinCodes, [task], rows * COST.copyCode);
    const [size] = found;
    if (size === 0) return undefined;
    joint = 0;
    const pairs = new Uint8Array(found.buffer, found.byteOffset + 2, 2 * size).slice();
    const features = first.features.concat(second.features);
    return {
      codes: task.joint,
      wide: false,
      size,
      features,
      joint: { members: [first, second], pairs },
    };
  }

  for (let first = open.shift(); first; first = open.shift()) {
    let jointColumn: Column | undefined;
    for (let other = 0; !jointColumn && other < Math.min(MOST_TRIES, open.length); other++) {
      jointColumn = await join(first, open[other]);
      if (jointColumn) open.splice(other, 1);
    }
    const size = jointColumn?.size ?? 0;
    if (jointColumn)
      open.splice(open.findLastIndex((column) => column.size <= size) + 1, 0, jointColumn);
    else done.push(first);
  }
  return done;
}
