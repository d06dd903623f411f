// What predict and explain share: a file is read in batches, and a row is written for each of its rows.
import { keptNames, readBatches, writtenCells } from "@gbt/io";
import { type ClassLabel, type Model, readModel, type Table } from "@gbt/kit";
import type { Command } from "commander";
import { formatOfName } from "../files/names.js";
import { checkOutput } from "../files/output-path.js";
import { writeResult } from "../files/write-result.js";
import { addModelFlags, type ModelFlags } from "../flags/model.js";
import { type ReadFlags, splitReadFlags } from "../flags/reading.js";
import { commaList } from "../flags/values.js";
import { warn } from "../terminal/print.js";
import { csv, tsv } from "./delimited.js";
import type { Block, Field, RowsFormat } from "./format.js";
import { json, jsonLines } from "./json.js";
import { spooled } from "./spool.js";
import { type Cells, TypeSurvey, typeOfLabels, type ValueType } from "./value-types.js";

/** The binary ones are loaded on first use, with their libraries. */
const FORMATS = {
  CSV: async () => csv,
  TSV: async () => tsv,
  JSON: async () => json,
  "JSON Lines": async () => jsonLines,
  Parquet: async () => (await import("./parquet.js")).parquet,
  Arrow: async () => (await import("./arrow.js")).arrowFile,
  "an Arrow stream": async () => (await import("./arrow.js")).arrowStream,
} satisfies Record<string, () => Promise<RowsFormat>>;
const formats = Object.keys(FORMATS) as (keyof typeof FORMATS)[];

/** A batch's results hold at most about this many numbers. */
export const BATCH_RESULTS = 1 << 22;

export interface RowsFlags extends ModelFlags {
  readonly out?: string;
  readonly keep?: readonly string[];
}

export function addRowsFlags(command: Command): Command {
  command
    .option(
      "-o, --out <file>",
      "where to write them: .csv, .tsv, .json, .jsonl, .parquet or .arrow (default: CSV on standard output)",
    )
    .option("--keep <columns>", "input columns to copy before the results", commaList);
  return addModelFlags(command);
}

export interface Results {
  readonly names: readonly string[];
  readonly batches: AsyncIterable<{
    readonly batch: Table;
    readonly values: Block["numbers"];
    readonly tags?: Cells;
  }>;
  /** A column that comes before the values. Each batch has its cells as `tags`. */
  readonly tag?: Field;
  /** Whether the values are indices; and if they stand for classes, those. */
  readonly indices?: boolean;
  readonly labels?: readonly ClassLabel[];
}

type Options<Flags> = Omit<
  Flags,
  "out" | "keep" | "missing" | "pandasCategorical" | keyof ReadFlags
> & {
  signal: AbortSignal;
  onWarning: typeof warn;
};

export async function writeRows<Flags extends RowsFlags>(
  [modelPath, dataPath]: readonly string[],
  flags: Flags,
  signal: AbortSignal,
  resultsOf: (
    model: Model,
    read: (maxRows?: number) => AsyncIterable<Table>,
    options: Options<Flags>,
  ) => Results,
): Promise<void> {
  const [reading, own] = splitReadFlags(flags);
  const { out, keep = [], missing, pandasCategorical, ...options } = own as Flags;
  const format =
    out === undefined || out === "-" ? csv : await rowsFormatOf(out, [modelPath, dataPath]);
  const model = await readModel(modelPath, { missing, pandasCategorical, signal });
  const read = (maxRows?: number): AsyncIterable<Table> =>
    readBatches(dataPath, { ...reading, model, maxRows, signal, onWarning: warn });
  const results = resultsOf(model, read, {
    ...options,
    signal,
    onWarning: warn,
  } as unknown as Options<Flags>);
  await writeResult(out, encodeResults(results, keep, format), signal);
}

/** Checks that rows can be written to this file, which `flag` names. */
export async function rowsFormatOf(
  out: string,
  inputs: readonly (string | undefined)[],
  flag?: string,
): Promise<RowsFormat> {
  await checkOutput(out, { formats }, inputs, flag);
  return FORMATS[formatOfName(out, formats)]();
}

export async function* encodeResults(
  { names, batches, indices, labels, tag }: Results,
  listed: readonly string[],
  { typed, encode }: RowsFormat,
): AsyncGenerator<string | Uint8Array> {
  const keep = [...new Set(listed)];
  const surveys = keep.map(() => new TypeSurvey());
  const labelTexts = labels?.map(String);
  async function* made(): AsyncGenerator<Block> {
    for await (const { batch, values, tags } of batches) {
      const texts = keep.map((name, k): Cells => {
        const column = batch.column(name, "to keep");
        const cells = writtenCells(column, batch.rows);
        if (typed) surveys[k].add(column, cells);
        return cells;
      });
      if (tags) texts.push(tags);
      if (labelTexts) texts.push(Array.from(values, (index) => labelTexts[index]));
      yield { rows: batch.rows, texts, numbers: labels ? new Float32Array(0) : values };
    }
  }
  const blocks = typed && keep.length > 0 ? spooled(made()) : made();
  try {
    // Nothing is written before the first block, so that a file of the wrong shape gives no output.
    const first = await blocks.next();
    async function* all(): AsyncGenerator<Block> {
      if (!first.done) yield first.value;
      yield* blocks;
    }
    const taken = tag ? [tag.name, ...names] : names;
    const kept = keptNames(keep, taken).map((name, k) => ({ name, type: surveys[k].type }));
    if (tag) kept.push(tag);
    const numberType: ValueType = indices
      ? { kind: "integer", bits: 32, signed: true }
      : { kind: "float", bits: first.value?.numbers instanceof Float64Array ? 64 : 32 };
    const own = names.map((name) => ({ name, type: labels ? typeOfLabels(labels) : numberType }));
    yield* encode({
      texts: labels ? [...kept, ...own] : kept,
      numbers: labels ? [] : own,
      blocks: all(),
    });
  } finally {
    await blocks.return(undefined);
  }
}
