import { floatWord, recordAt, word } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  loadRules,
  outputs,
  startNode,
} from "../../node_modules/@gbt/split-core/kernels/scoring/best-split";
import { searchCategories } from "../../node_modules/@gbt/split-core/kernels/scoring/categorical";
import { searchNumeric } from "../../node_modules/@gbt/split-core/kernels/scoring/numeric";
import {
  startOutputs,
  sumOfEntries,
} from "../../node_modules/@gbt/split-core/kernels/scoring/outputs";
import { ENTRY_BYTES } from "../../node_modules/@gbt/split-core/src/scoring/layout";
import {
  FEATURE_BINS,
  FEATURE_CATEGORICAL,
  FEATURE_ENTRIES,
  FEATURE_WORDS,
  QUERY_HISTOGRAM,
  QUERY_KEY,
  QUERY_LOWER,
  QUERY_MASK,
  QUERY_OUTPUT_BOUNDS,
  QUERY_SIBLING,
  QUERY_UPPER,
  QUERY_WORDS,
} from "../../src/layout";
import { buildHistograms } from "./histogram";

/**
 * `buildHistograms`, and then `findSplits` in what it built, while that is in this thread's cache.
 * The queries' results are `stride` bytes apart.
 */
export function buildAndSearch(
  scratch: usize,
  data: usize,
  pairs: usize,
  gradScale: f64,
  hessScale: f64,
  counts: bool,
  firstBuild: usize,
  builds: usize,
  firstPage: usize,
  endPage: usize,
  span: usize,
  scattered: bool,
  firstSweep: usize,
  sweeps: usize,
  clear: bool,
  rules: usize,
  features: usize,
  firstQuery: usize,
  queries: usize,
  indices: usize,
  count: usize,
  results: usize,
  stride: usize,
): void {
  buildHistograms(
    scratch,
    data,
    pairs,
    gradScale,
    hessScale,
    counts,
    firstBuild,
    builds,
    firstPage,
    endPage,
    span,
    scattered,
    firstSweep,
    sweeps,
    clear,
  );
  for (let index: usize = 0; index < queries; index++) {
    const query = recordAt(firstQuery, index, QUERY_WORDS);
    findSplits(scratch, rules, features, 0, query, indices, count, results + index * stride);
  }
}

/**
 * Finds one node's best split among `count` features, whose ascending indices are at `indices`.
 * Subtracts the sibling from all of them, allowed or not: the node's children may need the others.
 */
export function findSplits(
  scratch: usize,
  rules: usize,
  features: usize,
  planeBytes: usize,
  query: usize,
  indices: usize,
  count: usize,
  result: usize,
): void {
  loadRules(rules);
  const histogram = word(query, QUERY_HISTOGRAM);
  const sibling = word(query, QUERY_SIBLING);
  const mask = word(query, QUERY_MASK);
  for (let i: usize = 0; i < count; i++) {
    const index = word(indices, i32(i));
    const feature = recordAt(features, index, FEATURE_WORDS);
    const entries = histogram + word(feature, FEATURE_ENTRIES);
    const bins = word(feature, FEATURE_BINS);
    const bytes = (bins + 1) * ENTRY_BYTES;
    for (let plane: usize = 0; sibling && plane < outputs; plane++) {
      const at = plane * planeBytes + word(feature, FEATURE_ENTRIES);
      subtract(histogram + at, sibling + at, bytes);
    }
    if (i === 0) {
      // Every row is in one entry of each feature, so any feature's entries add up to the node.
      const total = sumOfEntries(entries, entries + bytes);
      const key = u32(word(query, QUERY_KEY));
      startNode(total, floatWord(query, QUERY_LOWER), floatWord(query, QUERY_UPPER), key, result);
      if (outputs > 1)
        startOutputs(scratch, entries, bytes, planeBytes, word(query, QUERY_OUTPUT_BOUNDS));
    }
    if (bins === 0 || (mask && !load<u8>(mask + index))) continue;

    if (word(feature, FEATURE_CATEGORICAL))
      searchCategories(scratch, index, entries, bins, 0, bins);
    else searchNumeric(scratch, index, entries, bins, 0);
  }
}

function subtract(target: usize, source: usize, bytes: usize): void {
  const end = target + bytes;
  let to = target;
  let from = source;
  for (; to + 4 * ENTRY_BYTES <= end; to += 4 * ENTRY_BYTES, from += 4 * ENTRY_BYTES) {
    v128.store(to, i64x2.sub(v128.load(to), v128.load(from)));
    v128.store(to, i64x2.sub(v128.load(to, 16), v128.load(from, 16)), 16);
    v128.store(to, i64x2.sub(v128.load(to, 32), v128.load(from, 32)), 32);
    v128.store(to, i64x2.sub(v128.load(to, 48), v128.load(from, 48)), 48);
  }
  for (; to < end; to += ENTRY_BYTES, from += ENTRY_BYTES)
    v128.store(to, i64x2.sub(v128.load(to), v128.load(from)));
}
