// The first pass over the data: a sketch of each feature's distinct values, and a sample of the rows.
import {
  type FinderContext,
  gather,
  gatherJoined,
  random,
  randomKey,
  shares,
  type TrainingRows,
} from "@gbt/core";
import { COST } from "../costs.js";
import * as kernels from "../generated/kernels.js";
import {
  SURVEY_CEILING,
  SURVEY_DISTINCT,
  SURVEY_LARGEST,
  SURVEY_MISSING,
  SURVEY_WORDS,
} from "../layout.js";
import { stageBatches } from "./batches.js";
import {
  FULL_CEILING,
  mergeSketches,
  packSketch,
  sketchCapacity,
  unpackSketch,
  type ValueSketch,
} from "./value-sketch.js";

const SAMPLE_ROWS = 1 << 17;
/** Wide data gets a shorter sample, of about this many values… */
const SAMPLE_VALUES = 1 << 23;
/** …but never fewer rows than this for each bin. */
const SAMPLE_ROWS_PER_BIN = 32;
/** The same for every seed, so that a seed matters only when sampling is asked for. */
const SAMPLE_KEY = randomKey(0, "cuts");

/** The same in every process. The sample is row-major and in the arena. */
export interface Survey {
  readonly features: readonly ValueSketch[];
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
  const capacity = sketchCapacity(maxBin);
  // Sets stay at most about half full.
  const slotBits = 33 - Math.clz32(Math.max(1, Math.min(capacity, data.rows) - 1));
  const sets = arena.allocate(Uint32Array, columns * (1 << slotBits));
  const words = arena.allocate(Uint32Array, columns * SURVEY_WORDS);
  const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  data.features.forEach(({ levels }, feature) => {
    floats[feature * SURVEY_WORDS + SURVEY_LARGEST] = -Infinity;
    words[feature * SURVEY_WORDS + SURVEY_CEILING] = levels === undefined ? FULL_CEILING : 0;
  });

  await executor.yieldIfDue();
  // With no list, the sample is every row.
  const listed = sampleRate(data, maxBin) < 1 ? sampleRows(data, maxBin) : undefined;
  const chosen = arena.allocate(Uint32Array, listed?.length ?? 0);
  chosen.set(listed ?? []);
  const count = listed?.length ?? data.rows;
  let sample = arena.allocate(Float32Array, count * columns);
  let sampleWeights = arena.allocate(Float32Array, count).fill(1);
  const { weights } = data;
  if (weights) sampleWeights.set(listed?.map((row) => weights[row]) ?? weights);
  let taken = 0;
  async function takeSample(values: Float32Array, firstRow: number, endRow: number): Promise<void> {
    if (!listed) return sample.set(values, firstRow * columns);
    const first = taken;
    while (taken < count && chosen[taken] < endRow) taken++;
    const task = {
      values: values.byteOffset,
      rowBytes: 4 * columns,
      firstRow,
      listed: chosen.byteOffset + 4 * first,
      count: taken - first,
      out: sample.byteOffset + 4 * first * columns,
    };
    await executor.run(kernels.takeRows, [task], 0);
  }
  await executor.yieldIfDue();
  for await (const { values, firstRow, rows } of stageBatches(data, arena)) {
    await executor.run(
      kernels.surveyRows,
      shares(columns, executor.threads).map(([firstFeature, endFeature]) => ({
        values: values.byteOffset,
        rows,
        columns,
        firstFeature,
        endFeature,
        surveys: words.byteOffset,
        sets: sets.byteOffset,
        slotBits,
        capacity,
      })),
      values.length * COST.surveyValue,
    );
    await takeSample(values, firstRow, firstRow + rows);
  }

  if (collective.size > 1) {
    const gatherInArena = async (part: Float32Array): Promise<Float32Array<ArrayBuffer>> => {
      const all = await gatherJoined(collective, part);
      const copy = arena.allocate(Float32Array, all.length);
      copy.set(all);
      return copy;
    };
    sample = await gatherInArena(sample);
    sampleWeights = await gatherInArena(sampleWeights);
  }

  const features: ValueSketch[] = [];
  for (let feature = 0; feature < columns; feature++) {
    const record = feature * SURVEY_WORDS;
    const own = {
      hasMissing: words[record + SURVEY_MISSING] === 1,
      largest: floats[record + SURVEY_LARGEST],
      ceiling: words[record + SURVEY_CEILING],
      values: valuesIn(
        sets.subarray(feature << slotBits, (feature + 1) << slotBits),
        words[record + SURVEY_DISTINCT],
      ),
    };
    const all = collective.size > 1 && (await gather(collective, packSketch(own)));
    features.push(all ? mergeSketches(all.map(unpackSketch), capacity) : own);
    await executor.yieldIfDue();
  }
  return { features, sample, sampleWeights };
}

/** A set holds each value's bits inverted, and zero in its empty slots. */
function valuesIn(set: Uint32Array, count: number): Float32Array {
  const bits = new Uint32Array(count);
  for (let slot = 0, found = 0; found < count; slot++)
    if (set[slot] !== 0) bits[found++] = ~set[slot];
  return new Float32Array(bits.buffer).sort();
}

function sampleRate({ features, totalRows }: TrainingRows, maxBin: number): number {
  const wanted = Math.max(
    SAMPLE_ROWS_PER_BIN * maxBin,
    Math.min(SAMPLE_ROWS, SAMPLE_VALUES / features.length),
  );
  return wanted / totalRows;
}

/** The sampled rows of this process. Whether a row is among them depends on its global index alone. */
export function sampleRows(data: TrainingRows, maxBin: number): number[] {
  const { rows, offset } = data;
  const rate = sampleRate(data, maxBin);
  const chosen: number[] = [];
  for (let row = 0; row < rows; row++)
    if (random(SAMPLE_KEY, offset + row) < rate) chosen.push(row);
  return chosen;
}
