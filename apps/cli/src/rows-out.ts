// What predict and explain share: a file is read in batches, and one CSV row is written for each of its rows.
import { shortestFloat32 } from "@gbt/core";
import { readBatches } from "@gbt/io";
import { GbtError, type Model, readModel, type Table } from "@gbt/kit";
import type { Command } from "commander";
import { csvField } from "./csv.js";
import { writeResult } from "./files.js";
import { commaList } from "./flags.js";
import { addModelFlags, type ModelFlags } from "./model-flags.js";
import { checkOutput } from "./output-file.js";
import { type ReadFlags, splitReadFlags } from "./reading.js";
import { warn } from "./terminal.js";

const CELLS_PER_WRITE = 16_384;

export interface RowsFlags extends ModelFlags {
  readonly out?: string;
  readonly keep?: readonly string[];
}

export function addRowsFlags(command: Command): Command {
  command
    .option("-o, --out <file>", "where to write them (default: standard output)")
    .option("--keep <columns>", "input columns to copy before the results", commaList);
  return addModelFlags(command);
}

export interface Results {
  readonly names: readonly string[];
  readonly batches: AsyncIterable<{ readonly batch: Table; readonly values: Float32Array }>;
  /** If the values are indices, the text of each. */
  readonly labels?: readonly string[];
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
  if (out !== undefined && out !== "-")
    await checkOutput(out, { formats: ["CSV"] }, [modelPath, dataPath]);
  const model = await readModel(modelPath, { missing, pandasCategorical });
  const read = (maxRows?: number): AsyncIterable<Table> =>
    readBatches(dataPath, { ...reading, model, maxRows, signal, onWarning: warn });
  const { names, batches, labels } = resultsOf(model, read, {
    ...options,
    signal,
    onWarning: warn,
  } as unknown as Options<Flags>);
  const clash = keep.find((name, i) => names.includes(name) || keep.indexOf(name) < i);
  if (clash !== undefined) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `The output would have two columns named ${JSON.stringify(clash)}. Take it out of --keep.`,
    );
  }
  const fields = labels?.map(csvField);

  async function* lines(): AsyncGenerator<string> {
    // The header waits for the first batch, so that a file of the wrong shape gives no output.
    let text = `${[...keep, ...names].map(csvField).join(",")}\n`;
    const step = Math.ceil(CELLS_PER_WRITE / (names.length + 1));
    for await (const { batch, values } of batches) {
      const kept = keep.map((name) => batch.column(name, "to keep"));
      for (let row = 0; row < batch.rows; row++) {
        const cells = kept.map((column) => csvField(column.text(row) ?? ""));
        for (let i = row * names.length; i < (row + 1) * names.length; i++)
          cells.push(fields ? fields[values[i]] : String(shortestFloat32(values[i])));
        text += `${cells.join(",")}\n`;
        if ((row + 1) % step > 0 && row + 1 < batch.rows) continue;
        yield text;
        text = "";
      }
    }
    yield text;
  }
  await writeResult(out, lines(), signal);
}
