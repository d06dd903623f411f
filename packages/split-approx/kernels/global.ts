import {
  columnOf,
  keyOf,
  nextWord,
  rowOf,
} from "../node_modules/@gbt/split-core/kernels/columns/items";
import { recordAt, word } from "../node_modules/@gbt/split-core/kernels/records";
import { ITEM_BYTES } from "../node_modules/@gbt/split-core/kernels/sort";
import {
  COLUMN_DISTINCT,
  COLUMN_FIRST_KEY,
  COLUMN_HAS_MISSING,
  COLUMN_ITEMS,
  COLUMN_ZERO_KEY,
  NO_KEY,
  TABLE_VALUES,
} from "../node_modules/@gbt/split-core/src/columns/layout";
import {
  JOB_BINS,
  JOB_CODE_BYTES,
  JOB_COLUMN,
  JOB_CUTS,
  JOB_FEATURE,
  JOB_WORDS,
  ROW_CELL,
  ROW_WEIGHT,
  ROW_WORDS,
} from "../src/layout";
import { closingWeight } from "./quota";

/** Chooses some features' cuts for a tree, and rewrites their codes. `total` is all rows' weight. */
export function cutColumns(
  _scratch: usize,
  table: usize,
  rows: usize,
  total: f64,
  jobs: usize,
  count: usize,
): void {
  for (let index: usize = 0; index < count; index++)
    cutColumn(table, rows, i64(total), recordAt(jobs, index, JOB_WORDS));
}

function cutColumn(table: usize, rows: usize, total: i64, job: usize): void {
  const column = columnOf(table, word(job, JOB_FEATURE));
  const end = nextWord(column, COLUMN_ITEMS);
  const firstKey = word(column, COLUMN_FIRST_KEY);
  const missingKey = firstKey + word(column, COLUMN_DISTINCT);
  const zeroKey = word(column, COLUMN_ZERO_KEY);
  let item = word(column, COLUMN_ITEMS);

  let present = total;
  let zeros: i64 = 0;
  if (zeroKey !== NO_KEY || word(column, COLUMN_HAS_MISSING)) {
    let absent = total;
    for (let at = item; at < end; at += ITEM_BYTES) {
      const weight = i64(word(recordAt(rows, rowOf(at), ROW_WORDS), ROW_WEIGHT));
      absent -= weight;
      if (keyOf(at) === missingKey) present -= weight;
    }
    if (zeroKey === NO_KEY) present -= absent;
    else zeros = absent;
  }

  const bins = word(job, JOB_BINS);
  const cuts = word(job, JOB_CUTS);
  const offset = word(job, JOB_COLUMN);
  const codeBytes = word(job, JOB_CODE_BYTES);
  let bin: usize = 0;
  let passed: i64 = 0;
  let closing = closingWeight(0, present, bins);
  for (let key = firstKey; key < missingKey; key++) {
    if (passed >= closing) {
      store<f32>(cuts + (++bin << 2), load<f32>(word(table, TABLE_VALUES) + (key << 2)));
      closing = closingWeight(passed, present, bins - bin);
    }
    if (key === zeroKey) passed += zeros;
    for (; item < end && keyOf(item) === key; item += ITEM_BYTES) {
      const row = recordAt(rows, rowOf(item), ROW_WORDS);
      passed += i64(word(row, ROW_WEIGHT));
      if (codeBytes === 1) store<u8>(word(row, ROW_CELL) + offset, bin);
      else if (codeBytes === 2) store<u16>(word(row, ROW_CELL) + offset, bin);
    }
  }
  store<u32>(cuts, bin);
}
