// The real data sets among the shapes. None is in the repository.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readTable } from "@gbt/kit";
import type { Dataset, Rows } from "../data/dataset.js";
import { BenchError } from "../measuring/measure.js";

/** Where Debian's dataset-fashion-mnist puts it. */
const FASHION_FOLDER = "/usr/share/datasets/fashion-mnist";
const PIXELS = 784;
const HEADER_BYTES = { images: 16, labels: 8 };

/** The file that has this name, or one of these. */
export function findFile(given: string | readonly string[], folders: readonly string[]): string {
  const names = [given].flat();
  const path = folders
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  if (path) return path;
  throw new BenchError(`This shape needs ${names.join(" or ")}. Give its folder to --folders.`);
}

export function fashionMnist(rows: number, folders: readonly string[]): Dataset {
  const bytesOf = (name: string, header: number): Uint8Array =>
    gunzipSync(readFileSync(findFile(name, [...folders, FASHION_FOLDER]))).subarray(header);
  const part = (name: string, most: number): Rows => ({
    values: new Float32Array(
      bytesOf(`${name}-images-idx3-ubyte.gz`, HEADER_BYTES.images).subarray(0, most * PIXELS),
    ),
    labels: new Float32Array(
      bytesOf(`${name}-labels-idx1-ubyte.gz`, HEADER_BYTES.labels).subarray(0, most),
    ),
  });
  const [train, test] = [part("train", rows), part("t10k", Infinity)];
  return { task: "multiclass", outputs: 10, columns: PIXELS, categorical: [], train, test };
}

const TASKS = ["regression", "binary", "multiclass"] as const;

/** Of a table's rows, which are in no order, the first. */
export const TRAINED_SHARE = 0.7;

export const quiet = { onWarning(): void {} };

export interface RealTable {
  readonly name: string;
  /** Finds its file. */
  path(): string;
  readonly target: string;
  readonly task: (typeof TASKS)[number];
  /** Its column of free text, or nothing. */
  readonly text: string;
  /** CatBoost's loss at its defaults, if the index gives it; else NaN. */
  readonly catboost: number;
}

/** Those that an index.tsv in the folders lists. */
export async function listTables(folders: readonly string[]): Promise<RealTable[]> {
  const indexPath = findFile("index.tsv", folders);
  const index = await readTable(indexPath, quiet);
  return Array.from({ length: index.rows }, (_, row) => {
    const [name, target, given, text] = ["name", "target", "task", "text"].map(
      (column) => index.column(column).text(row) ?? "",
    );
    const task = TASKS.find((known) => known === given);
    if (!task)
      throw new BenchError(
        `The task of ${name} is "${given}". Make it one of ${TASKS.join(", ")}.`,
      );
    const path = (): string => findFile([`${name}.csv.gz`, `${name}.csv`], [dirname(indexPath)]);
    const catboost =
      (index.has("catboost_loss") && index.column("catboost_loss").number(row)) || NaN;
    return { name, path, target, task, text, catboost };
  });
}
