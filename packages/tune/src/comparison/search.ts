// Looks for the segments where the new model gained or lost most.

import { applyLink, isSoftmaxLink } from "@gbt/core";
import { featureColumn, labelsOf, type MatrixData, selectedRows } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { type Part, scoresGroups } from "../evaluation/segments.js";
import { mapPair, type Pair, type PairedScores, type PredictedModel } from "./paired.js";

/** So many that gained, and so many that lost, among each model's columns. */
const MOST = 3;

/** Segments are sought among so many of each model's most important features. */
const MOST_FEATURES = 64;

/** Finds the sets of rows where a value stands out. */
type SegmentFinder = (
  rows: MatrixData,
  values: Float64Array,
  options: { direction: "high" | "low"; most: number; features: readonly number[] },
) => Promise<readonly { readonly description: string; readonly rows: Uint32Array }[]>;

/** What the search needs of `@gbt/explain`, which this package does not import. */
export interface SegmentSearch {
  readonly findSegments: SegmentFinder;
  /** Most important first. */
  featureImportance(model: Model): readonly { readonly feature: string }[];
}

/** Each model's, by index. The columns that both have are searched once, as the new one's. */
export function leadingFeatures(models: Pair<Model>, search: SegmentSearch): Pair<number[]> {
  const indices = mapPair(
    models,
    ({ schema }) => new Map(schema.features.map(({ name }, index) => [name, index])),
  );
  return mapPair(models, (model, which) =>
    search
      .featureImportance(model)
      .filter(({ feature }) => which === 1 || !indices[1].has(feature))
      .slice(0, MOST_FEATURES)
      .map(({ feature }) => indices[which].get(feature) as number),
  );
}

/** The rows as one model reads them, and the features to describe segments by. */
export interface View {
  readonly rows: MatrixData;
  readonly features: readonly number[];
}

export interface Searched {
  readonly listed: Uint32Array;
  /** By row, if rows are resampled together. */
  readonly units?: Uint32Array;
}

/** Those that stand out from the rest, and that the metric itself shows to have gained or lost. */
export async function searchSegments(
  paired: PairedScores,
  { listed, units }: Searched,
  views: readonly View[],
  find: SegmentFinder,
): Promise<Part[]> {
  const {
    metric,
    rows: { groups },
  } = paired.pair[1];
  const queries = groups && scoresGroups(metric) ? runsOf(listed, groups) : undefined;
  const gains = queries ? await queryGains(paired, queries) : rowGains(paired, listed);
  if (!gains) return [];
  const parts: Part[] = [];
  for (const view of views) {
    const { rows, features } = queries
      ? ofQueries(view, queries)
      : { ...view, rows: { ...view.rows, groups: units } };
    for (const direction of features.length > 0 ? (["high", "low"] as const) : []) {
      for (const found of await find(rows, gains, { direction, most: MOST, features })) {
        const own = queries
          ? rowsOfQueries(queries, found.rows)
          : among(listed, found.rows, rows.rows);
        const [old, latest] = await paired.scores(own);
        const gain = paired.gainOf({ old, new: latest });
        if (direction === "high" ? gain > 0 : gain < 0)
          parts.push({ segment: found.description, listed: own });
      }
    }
  }
  return parts;
}

/** In the order of those listed. */
function among(listed: Uint32Array, some: Uint32Array, rows: number): Uint32Array {
  const isIn = new Uint8Array(rows);
  for (const row of some) isIn[row] = 1;
  return listed.filter((row) => isIn[row]);
}

/** By row, and NaN for those not listed. Where the metric has no loss for a row, its squared error stands in. */
function rowGains(paired: PairedScores, listed: Uint32Array): Float64Array | undefined {
  const { metric, rows } = paired.pair[1];
  const own = metric.bestAt === undefined ? paired.losses : undefined;
  const [old, latest] = own ?? mapPair(paired.pair, squaredErrors);
  if (!old || !latest) return undefined;
  const sign = own && metric.higherIsBetter ? -1 : 1;
  const gains = new Float64Array(rows.rows).fill(NaN);
  for (const row of listed) gains[row] = sign * (old[row] - latest[row]);
  return gains;
}

/** The mean over a row's outputs. Undefined for labels that are the bounds of a time. */
function squaredErrors({
  rows,
  margins,
  shape: { link, outputs },
}: PredictedModel): Float64Array | undefined {
  const { targets = 1 } = rows;
  if (targets > outputs) return undefined;
  const labels = rows.exactLabels ?? labelsOf(rows);
  const perClass = isSoftmaxLink(link);
  const predictions = new Float64Array(margins.length);
  applyLink(link, margins, outputs, predictions);
  const errors = new Float64Array(rows.rows);
  for (let row = 0, at = 0; row < errors.length; row++) {
    for (let k = 0; k < outputs; k++, at++) {
      const label = perClass ? +(labels[row] === k) : labels[row * targets + (k % targets)];
      errors[row] += ((predictions[at] - label) * (predictions[at] - label)) / outputs;
    }
  }
  return errors;
}

function runsOf(listed: Uint32Array, units: Uint32Array): Uint32Array[] {
  const runs: Uint32Array[] = [];
  for (let first = 0, end = 1; first < listed.length; first = end++) {
    while (end < listed.length && units[listed[end]] === units[listed[first]]) end++;
    runs.push(listed.subarray(first, end));
  }
  return runs;
}

async function queryGains(
  paired: PairedScores,
  queries: readonly Uint32Array[],
): Promise<Float64Array> {
  const gains = new Float64Array(queries.length);
  for (const [query, rows] of queries.entries()) {
    const [old, latest] = await paired.scores(rows);
    gains[query] = paired.gainOf({ old, new: latest });
  }
  return gains;
}

/** One row for each, and the features that are the same throughout each. */
function ofQueries({ rows, features }: View, queries: readonly Uint32Array[]): View {
  const isWhole = (feature: number): boolean => {
    const { at } = featureColumn(rows, feature);
    return queries.every((own) => own.every((row) => Object.is(at(row), at(own[0]))));
  };
  const firsts = Uint32Array.from(queries, ([first]) => first);
  return {
    rows: { ...selectedRows(rows, firsts), groups: undefined },
    features: features.filter(isWhole),
  };
}

function rowsOfQueries(queries: readonly Uint32Array[], some: Uint32Array): Uint32Array {
  return Uint32Array.from(Array.from(some, (query) => [...queries[query]]).flat());
}
