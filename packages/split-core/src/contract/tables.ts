// Seeded random tables for the contract tests.
import {
  type Absent,
  type Feature,
  random,
  randomKey,
  type SparseRows,
  type TrainingRows,
} from "@gbt/core";

export interface Draw {
  (): number;
  pick<Choice>(...choices: Choice[]): Choice;
}

export function randomStream(seed: number, purpose: string): Draw {
  const key = randomKey(seed, purpose);
  let index = 0;
  const draw = (): number => random(key, index++);
  return Object.assign(draw, {
    pick: <Choice>(...choices: Choice[]) => choices[Math.floor(draw() * choices.length)],
  });
}

export interface TableShape {
  readonly rows: number;
  readonly columns: number;
  /** The most different values in a numeric feature. */
  readonly values: number;
  readonly categorical?: boolean;
  /** Makes most cells missing or zero, and stores the table sparsely. */
  readonly absent?: Absent;
}

export interface TestTable {
  readonly features: readonly Feature[];
  readonly columns: readonly Float32Array[];
  readonly absent?: Absent;
}

export function drawTable(
  draw: Draw,
  { rows, columns, values, categorical, absent }: TableShape,
): TestTable {
  const features = Array.from({ length: columns }, (_, i) => ({
    name: `f${i}`,
    levels: categorical && draw() < 0.6 ? draw.pick(2, 3, 9) : undefined,
  }));
  const cells = features.map(({ levels }) => {
    const count = levels ?? Math.min(values, draw.pick(1, 2, 5, values, values));
    const lowest = levels ? 0 : -Math.floor(count * draw());
    const missing = draw.pick(0, 0, 0, 0.2, absent ? 0 : 1);
    const stored = absent ? draw.pick(0, 0.02, 0.02, 0.05, 0.05, 0.05, 0.1, 0.1, 0.4) : 1;
    return Float32Array.from({ length: rows }, () => {
      if (draw() >= stored) return absent === "zero" ? 0 : NaN;
      return draw() < missing ? NaN : (lowest + Math.floor(count * draw())) / (levels ? 1 : 3);
    });
  });
  return { features, columns: cells, absent };
}

/** The rows from `first` to `end`, in batches shorter than were asked for. */
export function trainingRows(
  { features, columns, absent }: TestTable,
  first: number,
  end: number,
): TrainingRows {
  const width = columns.length;
  const cells = Float32Array.from(
    { length: (end - first) * width },
    (_, i) => columns[i % width][first + Math.floor(i / width)],
  );
  return {
    features,
    rows: end - first,
    offset: first,
    totalRows: columns[0].length,
    sparse: absent && sparseRows(cells, width, absent),
    *batches(maxRows) {
      const step = Math.ceil(0.7 * maxRows) * width;
      for (let at = 0; at < cells.length; at += step) yield cells.subarray(at, at + step);
    },
  };
}

/** A few entries are stored although they need not be. */
function sparseRows(cells: Float32Array, width: number, absent: Absent): SparseRows {
  const stored = [...cells.keys()].filter(
    (i) => i % 97 === 0 || !Object.is(cells[i], absent === "zero" ? 0 : NaN),
  );
  const offsets = new Uint32Array(cells.length / width + 1);
  for (const i of stored) offsets[Math.floor(i / width) + 1]++;
  for (let row = 1; row < offsets.length; row++) offsets[row] += offsets[row - 1];
  return {
    offsets,
    indices: Uint32Array.from(stored, (i) => i % width),
    values: Float32Array.from(stored, (i) => cells[i]),
    absent,
  };
}
