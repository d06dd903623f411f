// Two trainings match when their trees have the same features, thresholds, default directions and
// category sets, and their numbers agree to 1e-5 of the largest. At most 2% of cases may diverge,
// and only at a node where the two choices' gains differ by under 1e-6 of the children's scores.
import { rankOrder } from "@gbt/metrics/internal";
import { expect } from "vitest";
import { DMatrix, loadModel, predictMatrix, saveModel, train } from "../../src/index.js";
import { metricsOf } from "../../src/names/metrics.js";

/** Sparse if the case says what its absent entries are. */
function matrixOf({ columns, absent }, values, options = {}) {
  const rows = values.length / columns;
  if (!absent) return DMatrix.dense(values, { rows, columns, ...options });
  const stored = [...values.keys()].filter(
    (cell) => values[cell] !== (absent === "zero" ? 0 : null),
  );
  const offsets = Array(rows + 1).fill(0);
  for (const cell of stored) offsets[Math.floor(cell / columns) + 1]++;
  for (let row = 0; row < rows; row++) offsets[row + 1] += offsets[row];
  const indices = stored.map((cell) => cell % columns);
  return DMatrix.csr(
    { offsets, indices, values: stored.map((cell) => values[cell]) },
    { columns, absent, ...options },
  );
}

/** XGBoost's ranking metrics take tied rows in their order: ties in labels for auc, and in scores for the rest. */
function inRowOrder(names, parameters) {
  const untied = (values) => {
    const ranks = new Float32Array(values.length);
    for (const [rank, row] of rankOrder(values).entries()) ranks[row] = -rank;
    return ranks;
  };
  return metricsOf(names, { ndcgExpGain: parameters.ndcg_exp_gain }).map((metric) => {
    const field = metric.name === "auc" ? "labels" : "predictions";
    if (metric.name === "aucpr") return metric;
    return {
      ...metric,
      evaluate: (rows) => metric.evaluate({ ...rows, [field]: untied(rows[field]) }),
    };
  });
}

export async function trainCase(testCase) {
  const {
    values,
    weights,
    groups,
    baseMargins,
    categorical,
    parameters,
    rounds,
    metrics,
    pause = 0,
  } = testCase;
  const labels = testCase.labels.map((label) => label ?? Infinity);
  const data = matrixOf(testCase, values, { labels, weights, groups, baseMargins, categorical });
  const options = {
    ...parameters,
    metrics: groups && metrics ? inRowOrder(metrics, parameters) : metrics,
    threads: 1,
    verbosity: 0,
  };
  // With a pause, gbt trains on from a saved model where XGBoost just goes on.
  const initModel =
    pause > 0 ? loadModel(saveModel(await train(data, { ...options, rounds: pause }))) : undefined;
  const model = await train(data, {
    ...options,
    ...(initModel && { initModel, base_score: undefined }),
    rounds: rounds - pause,
  });
  const probes = matrixOf(testCase, testCase.probes);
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

export function largestError(ours, theirs) {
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
    expect(scores).toHaveLength(model.history.length);
    model.history.forEach(({ metric, scores: curve }, i) => {
      if (scores[i].endsWith("nan")) expect(curve.at(-1), `${metric}, ${label}`).toBeNaN();
      else
        expect(
          largestError([curve.at(-1)], [Number(scores[i])]),
          `${metric}, ${label}`,
        ).toBeLessThan(1e-6);
    });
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
