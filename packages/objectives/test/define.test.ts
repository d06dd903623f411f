import fc from "fast-check";
import { expect, test } from "vitest";
import { absoluteError, checkObjective, defineObjective } from "../src/index.js";

function derive(objective, margins, labels) {
  const out = { grad: new Float32Array(margins.length), hess: new Float32Array(margins.length) };
  const outputs = margins.length / labels.length;
  objective.gradients(
    { margins: Float32Array.from(margins), labels: Float32Array.from(labels), outputs },
    out,
  );
  return out;
}

const logCosh = (margin, label) => Math.log(Math.cosh(margin - label));
const slope = (margin, label) => Math.tanh(margin - label);
const curvature = (margin, label) => 1 - slope(margin, label) ** 2;

test("a loss alone is differentiated, at any scale of the labels", () => {
  const objective = defineObjective({ loss: (margin, label) => (margin - label) ** 2 / 2 });
  const number = fc
    .tuple(fc.integer({ min: -999, max: 999 }), fc.integer({ min: -6, max: 12 }))
    .map(([n, e]) => Math.fround(n * 10 ** e));
  fc.assert(
    fc.property(number, number, (margin, label) => {
      const { grad, hess } = derive(objective, [margin], [label]);
      expect(Math.abs(grad[0] - (margin - label))).toBeLessThanOrEqual(
        1e-6 * Math.abs(margin - label) + 1e-12,
      );
      expect(hess[0]).toBeCloseTo(1, 4);
    }),
  );
});

test("the three forms agree", () => {
  const [margins, labels] = [
    [0, 1.5, -4],
    [1, 1, -3.25],
  ];
  const block = ({ margins, labels }, { grad, hess }) =>
    margins.forEach((margin, row) => {
      grad[row] = slope(margin, labels[row]);
      hess[row] = curvature(margin, labels[row]);
    });
  const expected = derive(defineObjective({ gradients: block }), margins, labels);
  expect(
    derive(
      defineObjective({ derivatives: (m, y) => [slope(m, y), curvature(m, y)] }),
      margins,
      labels,
    ),
  ).toEqual(expected);
  const { grad, hess } = derive(defineObjective({ loss: logCosh }), margins, labels);
  expect([...grad, ...hess]).toEqual(
    [...expected.grad, ...expected.hess].map((value) => expect.closeTo(value, 6)),
  );
});

test("a loss of several margins, and a floor on the hessian", () => {
  const objective = defineObjective({
    outputs: 2,
    minHessian: 0.25,
    loss: ([a, b], label) => (a - label) ** 2 + a * b,
  });
  const { grad, hess } = derive(objective, [1, 2, 3, 5], [4, 0]);
  expect([...grad, ...hess]).toEqual([-4, 1, 11, 3, 2, 0.25, 2, 0.25]);
});

test("checkObjective passes right derivatives, and names the worst point of wrong ones", () => {
  const check = (derivatives, options?) => () =>
    checkObjective(defineObjective({ name: "mine", loss: logCosh, derivatives }), options);
  expect(check((m, y) => [slope(m, y), curvature(m, y)])()).toEqual({
    gradient: expect.closeTo(0, 6),
    hessian: expect.closeTo(0, 3),
  });
  expect(check((m, y) => [-slope(m, y), curvature(m, y)], { margins: 2, labels: 1 })).toThrow(
    'At margin 2 and label 1, "mine" gives a gradient of -0.7615942, but finite differences of its loss give 0.761594.',
  );
  expect(check((m, y) => [slope(m, y), 1.01 * curvature(m, y)])).toThrow("gives a hessian of");
  expect(check((m, y) => [slope(m, y), m > 0 ? NaN : curvature(m, y)])).toThrow("a hessian of NaN");
  expect(check((m, y) => [slope(m, y), 1], { hessian: false })()).toEqual({
    gradient: expect.closeTo(0, 6),
  });
});

test.each([
  [() => defineObjective({}), "needs gradients, derivatives or a loss"],
  [() => defineObjective({ los: logCosh }), 'Did you mean "loss"?'],
  [() => defineObjective({ gradients() {}, derivatives() {} }), "not both"],
  [() => defineObjective({ derivatives() {}, minHessian: 1 }), "minHessian only"],
  [() => defineObjective({ loss: logCosh, scope: "group" }), "needs gradients for"],
  [() => checkObjective(absoluteError), "depends on other rows"],
  [
    () => checkObjective(defineObjective({ gradients() {} }), { hessian: false }),
    "nothing to check",
  ],
])("refuses what it cannot do %#", (make, message) => expect(make).toThrow(message));

test("checkObjective tries the side values that it is given", () => {
  const objective = defineObjective({
    side: ["price"],
    loss: (margin, label, { price }) => (price * (margin - label) ** 2) / 2,
    derivatives: (margin, label) => [margin - label, 1],
  });
  expect(checkObjective(objective).gradient).toBeLessThan(1e-5);
  expect(() => checkObjective(objective, { side: { price: 2 } })).toThrow("gives a gradient of");
});

test("a straight loss is smoothed, so that each row's Newton step leads to its label", () => {
  const objective = defineObjective({ loss: (margin, label) => Math.abs(margin - label) });
  const labels = Float32Array.of(-40, -10, 5, 20, 80);
  const block = {
    margins: new Float32Array(5),
    labels,
    outputs: 1,
    offset: 0,
    totalRows: 5,
    key: 0,
  };
  const counts = new Float64Array(objective.tally.length);
  objective.tally.add(block, counts);
  const [grad, hess] = [new Float32Array(5), new Float32Array(5)];
  objective.gradients({ ...block, counts }, { grad, hess });
  expect([...grad].map((own, row) => -own / hess[row])).toEqual(
    [...labels].map((label) => expect.closeTo(label, 3)),
  );
});
