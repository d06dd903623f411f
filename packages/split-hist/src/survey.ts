// The first pass over the data: each feature's distinct values while they are few, and a sample.
import { type FinderContext, random, randomKey, type TrainingRows } from "@gbt/core";
import { gather, gatherJoined, shares } from "@gbt/core/internal";
import { stageBatches } from "./batches.js";
import { COST, kernels } from "./kernels.js";
import { SURVEY_DISTINCT, SURVEY_LARGEST, SURVEY_MISSING, SURVEY_WORDS } from "./layout.js";

const SAMPLE_ROWS = 1 << 17;
/** Wide data gets a shorter sample, of about this many values… */
const SAMPLE_VALUES = 1 << 23;
/** …but never fewer rows than this for each bin. */
const SAMPLE_ROWS_PER_BIN = 32;
/** The same for every seed, so that a seed matters only when sampling is asked for. */
const SAMPLE_KEY = randomKey(0, "cuts");

export interface FeatureSurvey {
  readonly hasMissing: boolean;
  /** −Infinity if every value is missing. */
  readonly largest: number;
  /** Ascending. Absent when there are more than `maxBin`. */
  readonly distinct?: Float32Array;
}

/** The same in every process. The sample is row-major and in the arena. */
export interface Survey {
  readonly features: readonly FeatureSurvey[];
  readonly sample: Float32Array;
  readonly sampleWeights: Float32Array;
}

export async function survey(
  data: TrainingRows,
  maxBin: number,
  { executor, collective }: FinderContext,
): Promise<Survey> {
  const { arena } = executor;
  const columns = data.features.length;
  const limit = Math.min(maxBin, data.rows);
  // Sets stay at most about half full.
  const slotBits = 33 - Math.clz32(Math.max(1, limit - 1));
  const sets = arena.allocate(Uint32Array, columns * (1 << slotBits));
  const words = arena.allocate(Uint32Array, columns * SURVEY_WORDS);
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  data.features.forEach(({ levels }, feature) => {
    floats[feature * SURVEY_WORDS + SURVEY_LARGEST] = -Infinity;
    // A categorical feature needs no set of values: mark it as full.
    if (levels !== undefined) words[feature * SURVEY_WORDS + SURVEY_DISTINCT] = limit + 1;
  });

  const chosen = sampleRows(data, maxBin);
  let sample = arena.allocate(Float32Array, chosen.length * columns);
  let sampleWeights = arena.allocate(Float32Array, chosen.length);
  let taken = 0;
  function takeSample(values: Float32Array, firstRow: number, endRow: number): void {
    for (; taken < chosen.length && chosen[taken] < endRow; taken++) {
      const from = (chosen[taken] - firstRow) * columns;
      for (let i = 0, to = taken * columns; i < columns; i++) sample[to + i] = values[from + i];
      sampleWeights[taken] = data.weights ? data.weights[chosen[taken]] : 1;
    }
  }
  for await (const { values, firstRow, rows } of stageBatches(data, arena)) {
    await executor.run(
      kernels.surveyRows,
      shares(columns, executor.threads).map((features) => [
        ...[values.byteOffset, rows, columns, ...features],
        ...[words.byteOffset, sets.byteOffset, slotBits, limit],
      ]),
      values.length * COST.surveyValue,
    );
    takeSample(values, firstRow, firstRow + rows);
  }

  if (collective.size > 1) {
    const joined = async (part: Float32Array): Promise<Float32Array<ArrayBuffer>> => {
      const all = await gatherJoined(collective, part);
      const copy = arena.allocate(Float32Array, all.length);
      copy.set(all);
      return copy;
    };
    sample = await joined(sample);
    sampleWeights = await joined(sampleWeights);
  }

  // Each process reports, per feature: missing?, largest, how many distinct (−1: too many), those.
  const report: number[] = [];
  const inverted = new Uint32Array(1);
  const value = new Float32Array(inverted.buffer);
  for (let feature = 0; feature < columns; feature++) {
    const record = feature * SURVEY_WORDS;
    const count = words[record + SURVEY_DISTINCT];
    report.push(
      words[record + SURVEY_MISSING],
      floats[record + SURVEY_LARGEST],
      count > limit ? -1 : count,
    );
    if (count > limit) continue;
    for (const slot of sets.subarray(feature << slotBits, (feature + 1) << slotBits)) {
      inverted[0] = ~slot;
      if (slot !== 0) report.push(value[0]);
    }
  }
  const reports = await gather(collective, Float32Array.from(report));
  return { features: mergeReports(reports, columns, maxBin), sample, sampleWeights };
}

/** The sampled rows of this process. Whether a row is among them depends on its global index alone. */
function sampleRows({ features, rows, offset, totalRows }: TrainingRows, maxBin: number): number[] {
  const wanted = Math.max(
    SAMPLE_ROWS_PER_BIN * maxBin,
    Math.min(SAMPLE_ROWS, SAMPLE_VALUES / features.length),
  );
  const rate = wanted / totalRows;
  const chosen: number[] = [];
  for (let row = 0; row < rows; row++)
    if (random(SAMPLE_KEY, offset + row) < rate) chosen.push(row);
  return chosen;
}

function mergeReports(
  reports: readonly Float32Array[],
  columns: number,
  maxBin: number,
): FeatureSurvey[] {
  const cursors = reports.map(() => 0);
  return Array.from({ length: columns }, () => {
    let hasMissing = false;
    let largest = -Infinity;
    let values: Set<number> | undefined = new Set();
    for (const [rank, report] of reports.entries()) {
      const [missing, most, count] = report.subarray(cursors[rank]);
      const first = cursors[rank] + 3;
      cursors[rank] = first + Math.max(0, count);
      hasMissing ||= missing === 1;
      largest = Math.max(largest, most);
      for (const value of report.subarray(first, cursors[rank])) values?.add(value);
      if (count < 0 || (values?.size ?? 0) > maxBin) values = undefined;
    }
    return { hasMissing, largest, distinct: values && Float32Array.from(values).sort() };
  });
}
