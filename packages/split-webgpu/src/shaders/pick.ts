import { ANSWER, NODE_BUFFERS, NODES, SEARCH_LANES } from "./search-layout.js";
import { reads, shader, writes } from "./shader.js";

/** An invocation writes one node's answer. Of equal gains, the lowest feature's wins. */
export const pickShader = shader(
  "pick",
  SEARCH_LANES,
  {
    ...NODE_BUFFERS,
    lists: reads("array<u32>"),
    bests: reads("array<Best>"),
    answers: writes("array<u32>"),
  },
  /* wgsl */ `
${NODES}
fn totalOf(query: Query) -> vec4u {
  let feature = rules.features[table.anyFeature];
  var total = vec4u();
  for (var bin = 0u; bin <= feature.bins; bin++) {
    total = plus(total, sums[query.histogram + feature.firstEntry + bin]);
  }
  return total;
}

fn writeSums(at: u32, entry: vec4u) {
  for (var word = 0u; word < 4u; word++) {
    answers[at + word] = entry[word];
  }
}

fn work(group: u32, lane: u32) {
  let node = group * LANES + lane;
  if (node >= table.count) {
    return;
  }
  var winner = NONE;
  var best: Best;
  for (var index = 0u; index < rules.featureCount; index++) {
    let own = bests[node * rules.featureCount + index];
    if (own.candidate.place != NONE && (winner == NONE || isLess(best.gain, own.gain))) {
      winner = index;
      best = own;
    }
  }
  let at = node * rules.answerWords;
  let total = totalOf(table.queries[node]);
  writeSums(at + ${ANSWER.total}u, total);
  answers[at + ${ANSWER.feature}u] = winner;
  if (winner == NONE) {
    return;
  }

  let feature = rules.features[winner];
  let candidate = best.candidate;
  let gain = magnitudeBits(best.gain);
  writeSums(at + ${ANSWER.left}u, candidate.left);
  writeSums(at + ${ANSWER.right}u, minus(total, candidate.left));
  answers[at + ${ANSWER.gain}u] = gain.x;
  answers[at + ${ANSWER.gain + 1}u] = gain.y | (best.gain.negative << 31u);
  answers[at + ${ANSWER.flags}u] = candidate.flags;
  answers[at + ${ANSWER.count}u] = select(candidate.detail, 1u, feature.kind == ONE_HOT);
  if (feature.kind == ONE_HOT) {
    answers[at + ${ANSWER.codes}u] = candidate.detail;
  } else if (feature.kind == DIVIDED) {
    let list = listOf(node, feature, u32((candidate.flags & LISTED_RIGHT) == 0u));
    for (var rank = 0u; rank < candidate.detail; rank++) {
      answers[at + ${ANSWER.codes}u + rank] = lists[list + rank];
    }
  }
}`,
);
