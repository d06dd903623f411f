// Each built-in objective against finite differences of its loss, written out afresh.
import { describe, expect, test } from "vitest";
import * as objectives from "../src/index.js";

const { checkObjective } = objectives;
const { exp, log, log1p, sqrt } = Math;

function derive(objective, margins, labels, more = {}) {
  const out = { grad: new Float32Array(margins.length), hess: new Float32Array(margins.length) };
  const block = { margins: Float32Array.from(margins), labels: Float32Array.from(labels) };
  objective.gradients({ outputs: 1, targets: 1, offset: 0, key: 1, ...block, ...more }, out);
  return out;
}

/** The first and second derivatives of a loss of all the margins. */
function differences(loss, margins) {
  const step = 1e-3;
  const moved = (i, by) => loss(margins.with(i, margins[i] + by));
  return {
    grad: margins.map((_, i) => (moved(i, step) - moved(i, -step)) / (2 * step)),
    hess: margins.map((_, i) => (moved(i, step) + moved(i, -step) - 2 * loss(margins)) / step ** 2),
  };
}

const close = (values) => values.map((value) => expect.closeTo(value, 4));

function expectileLoss([first, second], y) {
  const levels = [first, first + log1p(exp(second))];
  return [0.2, 0.7].reduce(
    (sum, alpha, k) => sum + ((levels[k] < y ? alpha : 1 - alpha) * (levels[k] - y) ** 2) / 2,
    0,
  );
}

test.each([
  [
    objectives.squaredLogError,
    (m, y) => (log1p(m) - log1p(y)) ** 2 / 2,
    { margins: [-0.5, 0, 0.7, 1.5] },
  ],
  [objectives.pseudoHuber({ huberSlope: 2 }), (m, y) => 4 * sqrt(1 + ((m - y) / 2) ** 2)],
  [objectives.poisson(), (m, y) => exp(m) - y * m],
  [objectives.gamma, (m, y) => y / exp(m) + m],
  [
    objectives.tweedie({ tweedieVariancePower: 1.3 }),
    (m, y) => exp(0.7 * m) / 0.7 + (y * exp(-0.3 * m)) / 0.3,
  ],
  [objectives.hinge, (m, y) => Math.max(0, 1 - (2 * y - 1) * m), { hessian: false }],
  [objectives.expectile({ expectileAlpha: [0.2, 0.7] }), expectileLoss, { hessian: false }],
  [objectives.softmax(3), (m, y) => log(m.reduce((sum, x) => sum + exp(x), 0)) - m[y]],
])("objective %# has the derivatives of its loss", (objective, loss, options = {}) => {
  expect(checkObjective(objective, { loss, ...options }).gradient).toBeLessThan(1e-4);
});

test("Cox has the derivatives of the partial likelihood, with censoring", () => {
  const labels = [3, -1.5, 2, 4, -3, 5, 1];
  const margins = labels.map((_, row) => Math.fround(Math.sin(row)));
  const loss = (m) =>
    labels.reduce((sum, y, row) => {
      const atRisk = m.reduce(
        (risk, x, other) => risk + (Math.abs(labels[other]) >= y ? exp(x) : 0),
        0,
      );
      return y > 0 ? sum + log(atRisk) - m[row] : sum;
    }, 0);
  const { grad, hess } = derive(objectives.cox, margins, labels);
  const expected = differences(loss, margins);
  expect([...grad]).toEqual(close(expected.grad));
  expect([...hess]).toEqual(close(expected.hess));
});

describe.each([
  ["logistic", (z) => exp(z) / (1 + exp(z)) ** 2],
  ["normal", (z) => exp((-z * z) / 2)],
  ["extreme", (z) => exp(z - exp(z))],
])("AFT with %s noise", (aftLossDistribution, density) => {
  const objective = objectives.aft({ aftLossDistribution, aftLossDistributionScale: 1.5 });

  test.each([
    [2, 2],
    [1, 4],
    [0, 3],
    [2, Infinity],
  ])("has the derivatives of its likelihood on [%s, %s]", (lower, upper) => {
    function loss([margin]) {
      const [from, to] = [lower, upper].map((time) =>
        Math.max(-30, Math.min(30, (log(time) - margin) / 1.5)),
      );
      if (lower === upper) return -log(density(from));
      let sum = 0;
      for (let i = 0.5; i < 20_000; i++) sum += density(from + ((to - from) * i) / 20_000);
      return -log(sum * (to - from));
    }
    const { grad, hess } = derive(objective, [0.5], [lower, upper]);
    const expected = differences(loss, [0.5]);
    expect([grad[0], hess[0]]).toEqual(close([...expected.grad, ...expected.hess]));
  });

  test("pulls towards the interval from any distance", () => {
    const { grad, hess } = derive(objective, [-2000, 2000, 2000], [1, 2, 1, 2, 1, Infinity]);
    expect([...grad].map(Math.sign).map((sign) => sign + 0)).toEqual([-1, 1, 0]);
    expect(hess.every((value) => value > 0 && value <= 15)).toBe(true);
  });
});

describe("ranking", () => {
  const plain = { lambdarankNormalization: false, lambdarankScoreNormalization: false };
  const margins = [0.3, -1, 2, 0.1, 0.9, -0.2].map(Math.fround);
  const order = [2, 4, 0, 3, 5, 1];
  const dcg = (ranked) =>
    ranked.reduce((sum, y, rank) => sum + (2 ** y - 1) / Math.log2(rank + 2), 0);
  const precision = (ranked) =>
    ranked.reduce(
      (sum, y, rank) => sum + (y * ranked.slice(0, rank + 1).filter(Boolean).length) / (rank + 1),
      0,
    );

  test.each([
    [objectives.rankNdcg(plain), [2, 0, 1, 3, 0, 1], (ranked) => dcg(ranked) / dcg([3, 2, 1, 1])],
    [objectives.rankMap(plain), [1, 1, 0, 0, 1, 0], (ranked) => precision(ranked) / 3],
  ])("$0.name weighs each pair by what swapping it would change", (objective, labels, metric) => {
    const ranked = order.map((row) => labels[row]);
    const pairs = order.flatMap((better, i) =>
      order.flatMap((worse, j) => {
        const change = Math.abs(
          metric(ranked.with(i, ranked[j]).with(j, ranked[i])) - metric(ranked),
        );
        return labels[better] > labels[worse] ? [{ better, worse, change }] : [];
      }),
    );
    const loss = (m) =>
      pairs.reduce(
        (sum, { better, worse, change }) => sum + change * log1p(exp(m[worse] - m[better])),
        0,
      );
    const { grad, hess } = derive(objective, margins, labels);
    const expected = differences(loss, margins);
    expect([...grad]).toEqual(close(expected.grad));
    expect([...hess]).toEqual(close(expected.hess.map((value) => 2 * value)));
  });

  test("mean pairs each row with every row of another label equally often", () => {
    const labels = [2, 0, 1, 0, 0, 1];
    const others = (y) => labels.filter((label) => label !== y).length;
    const objective = objectives.rankPairwise({
      lambdarankPairMethod: "mean",
      lambdarankNumPairPerSample: 20_000,
      lambdarankScoreNormalization: false,
    });
    const expected = labels.map((y, row) =>
      labels.reduce((sum, label, other) => {
        const side = Math.sign(y - label);
        return (
          sum -
          (side * (1 / others(y) + 1 / others(label))) /
            (1 + exp(side * (margins[row] - margins[other])))
        );
      }, 0),
    );
    const { grad } = derive(objective, margins, labels);
    expect([...grad]).toEqual(expected.map((value) => expect.closeTo(value, 1.3)));
    expect(derive(objective, margins, labels, { key: 2 }).grad).not.toEqual(grad);
  });
});

test("absolute and quantile error stay finite when every residual is zero", () => {
  for (const objective of [objectives.absoluteError, objectives.quantile({ quantileAlpha: 0.3 })]) {
    const { grad, hess } = derive(objective, [4, 4], [4, 4], { means: [0] });
    expect([...grad.map(Math.abs), ...hess.map(Math.sign)]).toEqual([0, 0, 1, 1]);
  }
});

test.each([
  [() => objectives.quantile({}), "quantileAlpha is needed"],
  [() => objectives.quantile({ quantileAlpha: [0.5, 0.1] }), "must ascend, but 0.1 follows 0.5"],
  [
    () => objectives.expectile({ expectile_alpha: [0.5, 2] }),
    "from 0 to 1, or a list of them, but it is [0.5, 2]",
  ],
  [() => objectives.tweedie({ tweedieVariancePower: 2 }), "from 1, below 2"],
  [
    () => objectives.rankNdcg({ lambdarank_bias_norm: 2 }),
    'Unknown parameter "lambdarank_bias_norm"',
  ],
])("refuses bad settings %#", (make, message) => expect(make).toThrow(message));
