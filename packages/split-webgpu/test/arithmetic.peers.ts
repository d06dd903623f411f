// The device's arithmetic, against the CPU's own.
import { exp, random, randomKey } from "@gbt/core";
import { logistic, softmax, squaredError } from "@gbt/objectives";
import fc from "fast-check";
import { expect, test } from "vitest";
import { watchedAdapter } from "../../../testing/gpu-adapters.js";
import { Session } from "../src/device/session.js";
import { EXP32, FLOAT32 } from "../src/shaders/float32.js";
import { floatWords } from "../src/shaders/float64.js";
import { gradientShader } from "../src/shaders/gradients.js";
import { ALL_ZERO, LANES, NOT_FINITE } from "../src/shaders/layout.js";
import { reads, shader, writes } from "../src/shaders/shader.js";
import { WIDEN } from "../src/shaders/widen.js";
import { widen } from "./plain.js";

const { fround } = Math;

async function onDevice(own, work) {
  await watchedAdapter();
  const session = await Session.open();
  try {
    await session.compile([own]);
    await session.run(work);
  } finally {
    session.close();
  }
}

/** The four words of `expression` for each case, in which `a` and `b` are four words each. */
async function evaluate(expression, cases) {
  const code = `${FLOAT32}${EXP32}${WIDEN}
    fn float(w: vec4u) -> Float { return Float(w.xy, i32(w.z), w.w); }
    fn words(f: Float) -> vec4u { return vec4u(f.digits, u32(f.exponent), f.negative); }
    fn work(group: u32, lane: u32) {
      let at = min(group * LANES + lane, ${cases.length - 1}u);
      let a = cases[2u * at];
      let b = cases[2u * at + 1u];
      results[at] = vec4u(${expression});
    }`;
  const buffers = { cases: reads("array<vec4u>"), results: writes("array<vec4u>") };
  const own = shader(expression, LANES, buffers, code);
  const words = new Uint32Array(8 * cases.length);
  cases.forEach(([a, b = []], i) => {
    words.set(a, 8 * i);
    words.set(b, 8 * i + 4);
  });
  const found = new Uint32Array(4 * cases.length);
  await onDevice(own, (commands) => {
    const results = commands.scratch(16 * cases.length);
    commands.dispatch(own, Math.ceil(cases.length / LANES), {
      cases: commands.table(words),
      results,
    });
    commands.read(results, (all) => found.set(all));
  });
  return found;
}

const bitsOf = (...values) => new Uint32Array(Float32Array.from(values).buffer);
const floatsOf = (words) => new Float32Array(words.buffer);
const pairsOf = (values) => values.flatMap((a) => values.map((b) => [a, b]));
const signed = (values) => values.flatMap((value) => [value, -value]);

const LARGEST32 = (2 - 2 ** -23) * 2 ** 127;
const EDGES32 = signed([
  0,
  2 ** -149,
  3 * 2 ** -149,
  2 ** -127,
  2 ** -126 - 2 ** -149,
  2 ** -126,
  2 ** -75,
  2 ** -24,
  0.5,
  1 - 2 ** -24,
  1,
  1 + 2 ** -23,
  1.5,
  3,
  2 ** 24 - 1,
  2 ** 103,
  2 ** 127,
  LARGEST32,
  Infinity,
  NaN,
]);

/** Numbers of so many digits: any, or few that are set, or few that are clear. The last two give ties and long carries. */
const numbersOf = (digits, least, most) =>
  fc
    .tuple(
      fc.oneof(
        fc.noBias(fc.bigInt(0n, 2n ** BigInt(digits - 1) - 1n)).map(Number),
        fc.tuple(fc.nat(3), fc.nat(digits - 3)).map(([few, place]) => few * 2 ** place),
        fc.nat(digits - 1).map((place) => 2 ** (digits - 1) - 2 ** place),
      ),
      fc.noBias(fc.integer({ min: least, max: most })),
      fc.constantFrom(1, -1),
    )
    .map(([fraction, power, sign]) => sign * (1 + fraction / 2 ** (digits - 1)) * 2 ** power);

/** Pairs of any sizes, and pairs whose digits overlap. */
const operands = (digits, least, most, count) => {
  const any = numbersOf(digits, least, most);
  const near = fc
    .tuple(any, numbersOf(digits, -digits - 3, 1))
    .map(([a, ratio]) => [a, ratio * 2 ** Math.floor(Math.log2(Math.abs(a)))]);
  return fc.sample(fc.oneof(fc.tuple(any, any), near), count);
};

test("float32 sums, products and quotients are IEEE's: ties, subnormals, overflow and NaN", async () => {
  const drawn = [...operands(24, -152, 127, 20_000), ...operands(24, -152, -120, 5000)];
  const cases = [...pairsOf(EDGES32), ...drawn.map((pair) => pair.map(fround))];
  const found = await evaluate(
    "add32(a.x, a.y), multiply32(a.x, a.y), divide32(a.x, a.y), max32(a.x, a.y)",
    cases.map((pair) => [bitsOf(...pair)]),
  ).then(floatsOf);
  const wrong = cases.filter(([a, b], i) => {
    const [sum, product, quotient, larger] = found.subarray(4 * i);
    return (
      !Object.is(sum, fround(a + b)) ||
      !Object.is(product, fround(a * b)) ||
      (b !== 0 && Math.abs(a) !== Infinity && !Object.is(quotient, fround(a / b))) ||
      (!Number.isNaN(a) && !Number.isNaN(b) && !Object.is(larger, Math.max(a, b)))
    );
  });
  expect(wrong.slice(0, 5)).toEqual([]);
});

const CASES64 = [
  ...pairsOf(signed([0, 2 ** -53, 1 - 2 ** -53, 1, 1 + 2 ** -52, 1.5, 3, 2 ** 53 - 1, 2 ** -400])),
  ...operands(53, -400, 400, 20_000),
];
const round24 = (a) => {
  const unit = a === 0 ? 1 : 2 ** Math.floor(Math.log2(Math.abs(a)));
  return fround(a / unit) * unit;
};

test.each([
  ["add(float(a), float(b))", (a, b) => a + b],
  ["multiply(float(a), float(b))", (a, b) => a * b],
  ["divide(float(a), float(b), QUOTIENT_BITS)", (a, b) => (b === 0 ? undefined : a / b)],
  [
    "either(float(a), float(b), isLess(float(a), float(b)))",
    (a, b) => (a === b ? a : Math.max(a, b)),
  ],
  ["round24(float(a))", round24],
  ["fromFloat32(toFloat32(float(a)))", fround],
])("float64: %s is the CPU's", async (expression, twin) => {
  const found = await evaluate(
    `words(${expression})`,
    CASES64.map((pair) => pair.map(floatWords)),
  );
  const wrong = CASES64.filter(([a, b], i) => {
    const expected = twin(a, b);
    return (
      expected !== undefined && floatWords(expected).some((w, k) => w >>> 0 !== found[4 * i + k])
    );
  });
  expect(wrong.slice(0, 5)).toEqual([]);
});

test("a 64-bit sum becomes the nearest float64", async () => {
  const ties = fc
    .tuple(fc.nat(8), fc.nat(2100))
    .map(([by, low]) => 2n ** BigInt(54 + by) + BigInt(low));
  const sums = [
    0n,
    1n,
    2n ** 63n - 1n,
    ...fc.sample(fc.oneof(fc.bigInt(0n, 2n ** 62n), ties), 5000),
  ];
  const cases = signed(sums);
  const found = await evaluate(
    "magnitudeBits(fromInteger(a.xy, -7)), fromInteger(a.xy, -7).negative, 0u",
    cases.map((sum) => [new Uint32Array(BigInt64Array.of(sum).buffer)]),
  );
  const sizes = new Float64Array(found.buffer);
  const wrong = cases.filter(
    (sum, i) => (1 - 2 * found[4 * i + 2]) * sizes[2 * i] !== Number(sum) / 128,
  );
  expect(wrong.slice(0, 5)).toEqual([]);
});

test("eˣ is core's, from underflow to overflow", async () => {
  const key = randomKey(0, "exp");
  const even = Array.from({ length: 40_000 }, (_, i) => 200 * random(key, i) - 108);
  const cases = [...EDGES32, ...even, ...fc.sample(numbersOf(24, -30, 8), 10_000)].map(fround);
  const found = await evaluate(
    "exp32(a.x)",
    cases.map((x) => [bitsOf(x)]),
  ).then(floatsOf);
  expect(cases.filter((x, i) => !Object.is(found[4 * i], fround(exp(x)))).slice(0, 5)).toEqual([]);
});

test("floats of every size widen as on the CPU: ties, denormals, negatives and vanishing hessians", async () => {
  const tidy = fc
    .tuple(fc.integer({ min: -40, max: 40 }), fc.integer({ min: -149, max: 120 }))
    .map(([whole, power]) => whole * 2 ** power);
  const values = fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), tidy);
  const edges = [0, -0, 2 ** -149, -(2 ** -149), 2 ** -126, 1, -1, 1.5, 2.5, 2 ** 24 - 1];
  // Each value is scaled to every size from 2⁻³⁰ to 2⁵¹.
  const cases = [...edges, ...fc.sample(values, 600)].flatMap((value) => {
    const own = value === 0 ? 0 : Math.floor(Math.log2(Math.abs(value)));
    return Array.from({ length: 81 }, (_, step) => [value, step - 30 - own]);
  });
  const found = await evaluate(
    "widen(a.x, i32(b.x)), widenHessian(a.x, i32(b.x))",
    cases.map(([value, exponent]) => [bitsOf(value), [exponent]]),
  );
  const wide = new BigInt64Array(found.buffer);
  const wrong = cases.filter(([value, exponent], i) =>
    [false, true].some(
      (isHessian, k) => wide[2 * i + k] !== widen(value, 2 ** exponent, isHessian),
    ),
  );
  expect(wrong.slice(0, 5)).toEqual([]);
});

const ROW_BITS = 40;

/** The weighted pairs, a plane for each output, and each plane's scales. */
function plainPairs(objective, block, weightOf) {
  const { outputs, targets, margins, labels } = block;
  const rows = margins.length / outputs;
  const [grad, hess] = [new Float32Array(margins.length), new Float32Array(margins.length)];
  objective.gradients(block, { grad, hess });
  const planes = Array.from({ length: outputs }, (_, output) =>
    Float32Array.from({ length: 2 * rows }, (_, at) => {
      const row = at >> 1;
      const weight = weightOf(row, labels[row * targets + (output % targets)]);
      return (at % 2 ? hess : grad)[row * outputs + output] * weight;
    }),
  );
  const scales = planes.flatMap((plane) =>
    [0, 1].map((order) => {
      const peak = Math.max(...plane.filter((_, at) => at % 2 === order).map(Math.abs));
      if (!Number.isFinite(peak)) return NOT_FINITE;
      return peak === 0 ? ALL_ZERO : ROW_BITS - Math.floor(Math.log2(peak)) - 1;
    }),
  );
  return { pairs: planes.flatMap((plane) => [...plane]), scales };
}

test.each([
  ["squaredError", squaredError, 2, numbersOf(24, -152, 127)],
  [
    "logistic",
    logistic,
    2,
    fc.oneof(fc.constantFrom(0, -0, 1), fc.float({ min: 0, max: 1, noNaN: true })),
  ],
  ["softmax", softmax(5), 5, fc.nat(4)],
])(
  "%s gives the objective's weighted derivatives, and their scales",
  async (formula, objective, outputs, label) => {
    const targets = formula === "softmax" ? 1 : outputs;
    const usual = numbersOf(24, -4, 3);
    const extreme = fc.oneof(
      numbersOf(24, 3, 7),
      numbersOf(24, -152, 127),
      fc.constantFrom(...EDGES32),
    );
    const rowsOf = (margin, weight) =>
      fc.array(
        fc.record({
          margins: fc.array(margin, { minLength: outputs, maxLength: outputs }),
          labels: fc.array(label, { minLength: targets, maxLength: targets }),
          weight: weight.map((value) => fround(Math.abs(value))),
        }),
        { minLength: 1, maxLength: 300, size: "max" },
      );
    const tables = fc.oneof(
      rowsOf(usual, usual),
      rowsOf(fc.oneof(usual, extreme), numbersOf(24, -149, 127)),
    );
    const own = gradientShader(formula);
    const check = async (rows, weighted, factor) => {
      const [margins, labels] = ["margins", "labels"].map((name) =>
        Float32Array.from(rows.flatMap((row) => row[name])),
      );
      const expected = plainPairs(objective, { margins, labels, outputs, targets }, (row, own) =>
        fround((weighted ? rows[row].weight : 1) * (own === 1 ? factor : 1)),
      );
      const found = {};
      await onDevice(own, (commands) => {
        const pairs = commands.scratch(8 * margins.length);
        const scales = commands.scratch(8 * outputs);
        commands.copy(commands.table(Array(2 * outputs).fill(ALL_ZERO)), scales);
        commands.dispatch(own, Math.ceil(rows.length / LANES), {
          table: commands.table([rows.length, outputs, ROW_BITS, +weighted, ...bitsOf(1, factor)]),
          margins: commands.table(bitsOf(...margins)),
          labels: commands.table(bitsOf(...labels)),
          weights: commands.table(bitsOf(...rows.map(({ weight }) => weight))),
          pairs,
          scales,
        });
        commands.read(pairs, (words) => {
          found.pairs = [...floatsOf(words.slice())];
        });
        commands.read(scales, (words) => {
          found.scales = [...Int32Array.from(words)];
        });
      });
      expect(found).toEqual(expected);
    };
    const factors = fc.constantFrom(1, 0, fround(3.7));
    await fc.assert(fc.asyncProperty(tables, fc.boolean(), factors, check), {
      numRuns: 30,
      endOnFailure: true,
    });
  },
);
