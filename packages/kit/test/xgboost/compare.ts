// Two trainings match when their trees have the same features, thresholds, default directions and
// category sets, and their numbers agree to 1e-5 of the largest. At most 2% of cases may diverge,
// and only at a node where the two choices' gains differ by under 1e-6 of the children's scores.
import { expect } from "vitest";
import { DMatrix, predictMatrix, train } from "../../src/index.js";

async function trainCase({ values, columns, labels, weights, baseMargins, categorical, ...rest }) {
  const rows = labels.length;
  const data = DMatrix.dense(values, { rows, columns, labels, weights, baseMargins, categorical });
  const model = await train(data, {
    ...rest.parameters,
    rounds: rest.rounds,
    metrics: rest.metrics,
    threads: 1,
  });
  const probes = DMatrix.dense(rest.probes, { rows: rest.probes.length / columns, columns });
  return { model, probes: [...(await predictMatrix(model, probes, { output: "margin" }))] };
}

/** A node as XGBoost writes it, whose listed categories always go right. */
function describeNode({ schema }, tree, node) {
  if (!(tree.left[node] >= 0)) return null;
  const set = tree.categories?.find((entry) => entry.node === node);
  const all = Array.from({ length: schema.features[tree.feature[node]].levels }, (_, code) => code);
  const rule = set
    ? all.filter((code) => set.codes.includes(code) === (set.side === "right"))
    : tree.threshold[node];
  return [tree.left[node], tree.feature[node], rule, tree.missingLeft[node]];
}

/** Finds the first split, in order of growth, that differs. */
function firstDivergence(model, theirTrees) {
  expect(model.trees).toHaveLength(theirTrees.length);
  for (const [index, tree] of model.trees.entries()) {
    const theirs = theirTrees[index];
    for (let left = 1; left < Math.max(theirs.length, tree.left.length); left += 2) {
      const ourNode = tree.left.indexOf(left);
      const theirNode = theirs.findIndex((node) => node?.[0] === left);
      const [, feature, rule, missingLeft, gain = 0, scale = 0] = theirs[theirNode] ?? [];
      const ours = [ourNode, describeNode(model, tree, ourNode)];
      const expected = [
        theirNode,
        [left, feature, Array.isArray(rule) ? rule : Math.fround(rule), missingLeft],
      ];
      if (String(ours) === String(expected)) continue;
      return {
        tree: index,
        ours,
        expected,
        gap: Math.abs((tree.gain[ourNode] ?? 0) - gain),
        scale,
      };
    }
  }
  return undefined;
}

function largestError(ours, theirs) {
  expect(ours).toHaveLength(theirs.length);
  const size = Math.max(1, ...theirs.map(Math.abs));
  return Math.max(...ours.map((value, i) => Math.abs(value - theirs[i]))) / size;
}

/** Returns how many cases diverged at a near tie. */
export async function expectMatches(cases, results) {
  expect(results).toHaveLength(cases.length);
  let diverged = 0;
  for (const [index, testCase] of cases.entries()) {
    const { model, probes } = await trainCase(testCase);
    const { trees, scores, probes: theirProbes } = results[index];
    const divergence = firstDivergence(model, trees);
    const label = `case ${index} ${JSON.stringify([testCase.parameters, divergence])}`;
    if (divergence) {
      diverged++;
      expect(divergence.gap, label).toBeLessThan(1e-6 * divergence.scale);
      continue;
    }
    expect(largestError(probes, theirProbes), label).toBeLessThan(1e-5);
    for (const { metric, scores: curve } of model.history) {
      expect(largestError([curve.at(-1)], [scores[metric]]), `${metric}, ${label}`).toBeLessThan(
        1e-6,
      );
    }
  }
  expect(diverged / cases.length).toBeLessThanOrEqual(0.02);
  return diverged;
}

/** The ordinary rows' loss must be no worse than XGBoost's by more than 1%. */
export async function expectOutlierFit(testCase, result) {
  const labels = testCase.labels.slice(1);
  const binary = testCase.parameters.objective === "binary:logistic";
  const rowLoss = (margin, row) =>
    binary ? Math.log1p(Math.exp(labels[row] ? -margin : margin)) : (margin - labels[row]) ** 2;
  const loss = (margins) => margins.reduce((sum, margin, row) => sum + rowLoss(margin, row), 0);
  const { probes } = await trainCase(testCase);
  expect(loss(probes)).toBeLessThanOrEqual(1.01 * loss(result.probes));
  // Or the comparison would be empty: XGBoost itself must have learned something.
  expect(loss(result.probes)).toBeLessThan(0.8 * loss(probes.map(() => 0)));
}
