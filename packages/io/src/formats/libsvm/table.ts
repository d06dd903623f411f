// LibSVM (SVMlight) text:   LABEL[:WEIGHT] [qid:ID] INDEX:VALUE INDEX:VALUE …   # comment

import { GbtError, LIMITS, remark, show, showOption, type WarningHandler } from "@gbt/core";
import { type Column, columnTypes, SparseTable } from "@gbt/dmatrix";
import { sortRow } from "@gbt/dmatrix/internal";
import { type Chunks, isBlank, utf8 } from "../../bytes/bytes.js";
import { readLines } from "../../sources/read-lines.js";
import { numberOf } from "../csv/cells.js";
import { type FormatOptions, rememberedBy } from "../options.js";
import { Comments } from "./comments.js";

const HASH = 35;
const ZERO = 48;
const COLON = 58;

/** Tables of about `batchBytes` each; always at least one. */
export async function* libsvmTables(
  chunks: Chunks,
  path: string,
  options: FormatOptions,
  warn: WarningHandler,
  batchBytes = Infinity,
  firstLine = 1,
): AsyncGenerator<SparseTable> {
  let rows = new LibsvmRows(path, options);
  let bytes = 0;
  let settled = options.firstPair !== undefined;
  const finish = (): SparseTable => {
    if (!settled && rows.mayLackLabels) settleFirstPair(path, options, warn);
    const table = rows.finish();
    settled ||= table.rows > 0;
    return table;
  };
  for await (const length of readLines(
    chunks,
    path,
    (text, start, end, line) => rows.read(text, start, end, line),
    firstLine,
  )) {
    if (bytes >= batchBytes) {
      yield finish();
      [rows, bytes] = [new LibsvmRows(path, options), 0];
    }
    bytes += length;
  }
  yield finish();
}

/** For lines that all start with what could be label:weight or a feature. Only a model can say which. */
function settleFirstPair(path: string, options: FormatOptions, warn: WarningHandler): void {
  const [option, start] = [showOption("firstPair"), `Every line of ${path} starts with a pair`];
  if (rememberedBy(options).firstPair !== "weight")
    throw new GbtError(
      "INVALID_FILE",
      `${start}, which could be label:weight or a feature. Give ${option}: "weight", or "feature" if the lines have no labels.`,
    );
  remark(
    warn,
    "LAYOUT",
    `${start}, read as label:weight by the model's rule. For lines with no labels, give ${option}: "feature".`,
  );
}

class LibsvmRows {
  readonly #path: string;
  readonly #indexBase?: 0 | 1;
  readonly #labelled: boolean;
  readonly #lines: number[] = [];
  readonly #offsets = [0];
  readonly #labels: number[] = [];
  readonly #weights: number[] = [];
  readonly #groups: (string | null)[] = [];
  readonly #comments = new Comments();
  #indices = new Uint32Array(1 << 12);
  #values = new Float32Array(1 << 12);
  #count = 0;
  #line = 0;

  constructor(path: string, { indexBase, firstPair }: FormatOptions) {
    this.#path = path;
    this.#labelled = firstPair !== "feature";
    this.#indexBase = indexBase;
  }

  read(bytes: Uint8Array, start: number, end: number, line: number): void {
    this.#line = line;
    let tokens = 0;
    let at = start;
    while (at < end && bytes[at] !== HASH) {
      if (isBlank(bytes[at])) {
        at++;
        continue;
      }
      const first = at;
      let colon = -1;
      for (; at < end && !isBlank(bytes[at]) && bytes[at] !== HASH; at++)
        if (bytes[at] === COLON && colon < 0) colon = at;
      if (tokens++ === 0 && this.#labelled) this.#readLabel(bytes, first, colon, at);
      else this.#readPair(bytes, first, colon, at);
    }
    if (tokens === 0) return;
    if (at < end) this.#comments.add(this.#lines.length, bytes, at + 1, end);
    if (!this.#labelled) this.#labels.push(NaN);
    this.#endRow();
  }

  /** Whether each line starts with a pair that could be its first feature. */
  get mayLackLabels(): boolean {
    return (
      this.#weights.length > 0 && this.#groups.length === 0 && this.#labels.every(this.#mayBeIndex)
    );
  }

  finish(): SparseTable {
    const lines = this.#lines;
    const weighted = this.#weights.findIndex((weight) => weight !== undefined);
    const unweighted = lines.findIndex((_, row) => this.#weights[row] === undefined);
    if (weighted >= 0 && unweighted >= 0) {
      this.#line = lines[weighted];
      this.#refuse(
        `the line starts with a pair, read as label:weight, but line ${lines[unweighted]} has no weight. ` +
          "Start every line with its label, and give a weight on all lines or on none",
      );
    }
    const entries = {
      offsets: Uint32Array.from(this.#offsets),
      indices: this.#indices.slice(0, this.#count),
      values: this.#values.slice(0, this.#count),
    };
    const place = (row: number): string => `${this.#path}, line ${lines[row]}`;
    const columnOf = (name: string, cells: readonly unknown[]): Column =>
      columnTypes.plain(name, (row) => cells[row], place);
    const contents = {
      entries,
      label: columnOf("label", this.#labels),
      weight: weighted >= 0 ? columnOf("weight", this.#weights) : undefined,
      group: this.#groups.length > 0 ? columnOf("qid", this.#groups) : undefined,
      comments: this.#comments.columns,
      indexBase: this.#indexBase,
    };
    return new SparseTable(contents, place, this.#path);
  }

  readonly #mayBeIndex = (label: number, row: number): boolean => {
    const first = this.#offsets[row];
    return (
      this.#weights[row] !== undefined &&
      Number.isInteger(label) &&
      label >= 0 &&
      (first === this.#offsets[row + 1] || label < this.#indices[first])
    );
  };

  #readLabel(bytes: Uint8Array, first: number, colon: number, end: number): void {
    const label = numberOf(bytes, first, colon < 0 ? end : colon);
    const weight = colon < 0 ? 1 : numberOf(bytes, colon + 1, end);
    if (label === undefined || weight === undefined) {
      this.#refuse(
        `the label is ${show(utf8(bytes, first, end))}, but it must be one number. Correct it`,
      );
    }
    if (colon >= 0) this.#weights[this.#labels.length] = weight;
    this.#labels.push(label);
  }

  #readPair(bytes: Uint8Array, first: number, colon: number, end: number): void {
    let index = colon > first && colon + 1 < end ? 0 : NaN;
    for (let at = first; at < colon; at++) {
      const digit = bytes[at] - ZERO;
      index = digit >= 0 && digit <= 9 ? index * 10 + digit : NaN;
    }
    const value = Number.isNaN(index) ? undefined : numberOf(bytes, colon + 1, end);
    const usable = index >= (this.#indexBase ?? 0) && index < LIMITS.columns;
    if (value !== undefined && usable && Math.abs(Math.fround(value)) !== Infinity) {
      this.#append(index, value);
      return;
    }

    const text = utf8(bytes, first, end);
    const row = this.#lines.length;
    if (/^qid:./.test(text) && this.#groups[row] === undefined) {
      this.#groups[row] = text.slice("qid:".length).replace(/^0+(?=\d+$)/, "");
    } else if (value === undefined) {
      this.#refuse(
        `${show(text)} is not a pair of an index and a number, such as 3:0.5. Correct it`,
      );
    } else if (usable) {
      this.#refuse(
        `${show(text)} has a value that is not finite within ±3.4e38. Correct it, or leave it out`,
      );
    } else if (index < LIMITS.columns) {
      this.#refuse(
        `${show(text)} has index 0, but the file was said to count from 1. Change ${showOption("indexBase")}`,
      );
    } else {
      this.#refuse(
        `${show(text)} has an index beyond the limit of ${LIMITS.columns - 1}. Renumber the features`,
        "LIMIT_EXCEEDED",
      );
    }
  }

  #append(index: number, value: number): void {
    if (this.#count === this.#indices.length) {
      if (this.#count === LIMITS.cells)
        this.#refuse(`the file passes the limit of ${LIMITS.cells} entries`, "LIMIT_EXCEEDED");
      const [indices, values] = [this.#indices, this.#values];
      this.#indices = new Uint32Array(Math.min(LIMITS.cells, 2 * this.#count));
      this.#values = new Float32Array(this.#indices.length);
      this.#indices.set(indices);
      this.#values.set(values);
    }
    this.#indices[this.#count] = index;
    this.#values[this.#count++] = value;
  }

  #endRow(): void {
    const indices = this.#indices;
    const first = this.#offsets[this.#lines.length];
    let entry = first + 1;
    while (entry < this.#count && indices[entry] > indices[entry - 1]) entry++;
    if (entry < this.#count) {
      const twice = sortRow(
        indices.subarray(first, this.#count),
        this.#values.subarray(first, this.#count),
      );
      if (twice !== undefined) this.#refuse(`index ${twice} occurs twice. Keep one of its values`);
    }
    this.#lines.push(this.#line);
    this.#offsets.push(this.#count);
  }

  #refuse(problem: string, code: GbtError["code"] = "INVALID_FILE"): never {
    throw new GbtError(code, `At ${this.#path}, line ${this.#line}, ${problem}.`);
  }
}
