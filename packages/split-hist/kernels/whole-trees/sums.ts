// Adds a node's drawn rows to the workspace's histogram.
import { recordAt, word } from "../../node_modules/@gbt/split-core/kernels/records";
import { ENTRY_BYTES } from "../../node_modules/@gbt/split-core/src/layout";
import {
  GROUP_CELLS,
  GROUP_ENTRIES,
  GROUP_LANES,
  GROUP_WIDE,
  GROUP_WORDS,
  LANE_BYTES,
  NODE_DEPTH,
  NODE_DRAWN,
  NODE_DRAWN_END,
  SPREAD_FIRST,
  SPREAD_FROM,
  SPREAD_SECOND,
  SPREAD_WORDS,
  WORK_GROUP_COUNT,
  WORK_GROUPS,
  WORK_GROUPS_USED,
  WORK_HISTOGRAM,
  WORK_PAIRS,
  WORK_SPREAD_COUNT,
  WORK_SPREADS,
} from "../../src/whole-trees/layout";
import { accumulate } from "../sweeps";
import { orderAt, work } from "./workspace";

export function sumRows(node: usize): void {
  const order = orderAt(word(node, NODE_DEPTH));
  const first = order + word(node, NODE_DRAWN);
  const end = order + word(node, NODE_DRAWN_END);
  if (first === end) return;
  const histogram = word(work, WORK_HISTOGRAM);
  const pairs = word(work, WORK_PAIRS);
  for (let index: usize = 0; index < word(work, WORK_GROUP_COUNT); index++) {
    if (!word(word(work, WORK_GROUPS_USED), i32(index))) continue;
    const group = recordAt(word(work, WORK_GROUPS), index, GROUP_WORDS);
    const cells = word(group, GROUP_CELLS);
    const lanes = word(group, GROUP_LANES);
    const entries = histogram + word(group, GROUP_ENTRIES);
    if (word(group, GROUP_WIDE)) sweep<u16>(first, end, pairs, cells, lanes, entries);
    else sweep<u8>(first, end, pairs, cells, lanes, entries);
  }
  spread(histogram, word(work, WORK_SPREADS), word(work, WORK_SPREAD_COUNT));
}

// @inline
function addLane<Code>(cell: usize, lane: usize, entries: usize, pair: v128): void {
  const code = usize(load<Code>(cell + lane * sizeof<Code>()));
  accumulate(entries + code * ENTRY_BYTES + (sizeof<Code>() === 1 ? lane * LANE_BYTES : 0), pair);
}

/** The tests of `lanes` always come out the same way, and so cost next to nothing. */
function sweep<Code>(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  lanes: usize,
  entries: usize,
): void {
  const stride = lanes * sizeof<Code>();
  for (let at = first; at < end; at += 4) {
    const row = load<usize>(at);
    const pair = v128.load(pairs + row * ENTRY_BYTES);
    const cell = cells + row * stride;
    addLane<Code>(cell, 0, entries, pair);
    if (lanes === 1) continue;
    addLane<Code>(cell, 1, entries, pair);
    if (lanes === 2) continue;
    addLane<Code>(cell, 2, entries, pair);
    if (lanes === 3) continue;
    addLane<Code>(cell, 3, entries, pair);
    if (lanes === 4) continue;
    addLane<Code>(cell, 4, entries, pair);
    if (lanes === 5) continue;
    addLane<Code>(cell, 5, entries, pair);
    if (lanes === 6) continue;
    addLane<Code>(cell, 6, entries, pair);
    if (lanes === 7) continue;
    addLane<Code>(cell, 7, entries, pair);
  }
}

function spread(histogram: usize, spreads: usize, count: usize): void {
  const zero = i64x2.splat(0);
  const end = recordAt(spreads, count, SPREAD_WORDS);
  for (let at = spreads; at < end; at += 4 * SPREAD_WORDS) {
    const joint = histogram + word(at, SPREAD_FROM);
    const sums = v128.load(joint);
    v128.store(joint, zero);
    accumulate(histogram + word(at, SPREAD_FIRST), sums);
    accumulate(histogram + word(at, SPREAD_SECOND), sums);
  }
}
