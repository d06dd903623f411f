// Reading a CSV file into numbers, against pandas.
import { closeSync, openSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { shortestFloat32 } from "@gbt/core";
import { denseDataset } from "../data/synthetic.js";
import { BenchError, inScratchFolder, runScript } from "../measuring/measure.js";
import { median } from "../measuring/report.js";

const ROWS_PER_WRITE = 4096;

export interface Reading {
  readonly name: "read-csv";
  readonly rows: number;
  readonly bytes: number;
  /** Median seconds. */
  readonly gbt: number;
  readonly pandas: number;
}

/** The tall shape's rows, `copies` times over, as columns x0, x1, … and y. */
export function writeTallCsv(path: string, rows: number, copies = 1): void {
  const { train, columns } = denseDataset(rows);
  const file = openSync(path, "w");
  writeSync(file, `${Array.from({ length: columns }, (_, k) => `x${k}`)},y\n`);
  const parts: Buffer[] = [];
  for (let first = 0; first < rows; first += ROWS_PER_WRITE) {
    const lines = Array.from({ length: Math.min(ROWS_PER_WRITE, rows - first) }, (_, i) => {
      const values = train.values.subarray((first + i) * columns, (first + i + 1) * columns);
      return `${Array.from(values, shortestFloat32)},${train.labels[first + i]}\n`;
    });
    parts.push(Buffer.from(lines.join("")));
  }
  for (let copy = 0; copy < copies; copy++) for (const part of parts) writeSync(file, part);
  closeSync(file);
}

export function readCsv({ runs, rows = 1_000_000 }: { runs: number; rows?: number }): Reading {
  return inScratchFolder((folder) => {
    const path = join(folder, "tall.csv");
    writeTallCsv(path, rows);
    const all = Array.from({ length: runs }, () =>
      ["dist/processes/tables-gbt.js", "tables.py"].map((script) =>
        runScript<{ seconds: number; sum: number }>(script, ["read"], { path }),
      ),
    );
    const [ours, theirs] = all[0];
    if (Math.abs(ours.sum - theirs.sum) > 1e-7 * rows)
      throw new BenchError(`gbt read a sum of ${ours.sum}, and pandas ${theirs.sum}.`);
    const [gbt, pandas] = [0, 1].map((library) => median(all.map((run) => run[library].seconds)));
    return { name: "read-csv", rows, bytes: statSync(path).size, gbt, pandas };
  });
}

export function formatReading({ rows, bytes, gbt, pandas }: Reading): string {
  return `read-csv: ${rows} rows, ${Math.round(bytes / 1e6)} MB: gbt ${gbt.toFixed(2)} s, pandas ${pandas.toFixed(2)} s (${(pandas / gbt).toFixed(2)} × gbt)\n`;
}
