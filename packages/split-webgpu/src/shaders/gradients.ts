import { EXP32, FLOAT32 } from "./float32.js";
import { LANES, NOT_FINITE } from "./layout.js";
import { reads, shader, writes } from "./shader.js";

const BUFFERS = {
  table: reads("Table"),
  margins: reads("array<u32>"),
  labels: reads("array<u32>"),
  weights: reads("array<u32>"),
  pairs: writes("array<vec2u>"),
  scales: writes("array<atomic<i32>>"),
};

/** Calls `derive(row)` for each row. That gives each output's derivatives to `store`. */
const EACH_ROW = /* wgsl */ `
${FLOAT32}
const NOT_FINITE = ${NOT_FINITE};
// 10⁻¹⁶, XGBoost's floor on a hessian.
const MIN_HESSIAN32 = 0x24e69595u;

struct Table {
  rows: u32,
  outputs: u32,
  // No derivative, as an integer, may be above 2 to this power.
  rowBits: i32,
  weighted: u32,
  // The weights of rows with this label are multiplied by the factor.
  positiveLabel: u32,
  positiveFactor: u32,
}

fn lowerScale(at: u32, derivative: u32) {
  if ((derivative & ~SIGN) == 0u) {
    return;
  }
  let finite = (derivative & ~SIGN) < INFINITY32;
  let power = select(NOT_FINITE, table.rowBits - fromFloat32(derivative).exponent - 1, finite);
  // Few rows get past the test, so few contend.
  if (power < atomicLoad(&scales[at])) {
    atomicMin(&scales[at], power);
  }
}

fn store(row: u32, output: u32, label: u32, derivatives: vec2u) {
  var weight = ONE32;
  if (table.weighted == 1u) {
    weight = weights[row];
  }
  if (table.positiveFactor != ONE32 && isEqual32(label, table.positiveLabel)) {
    weight = multiply32(weight, table.positiveFactor);
  }
  var pair = derivatives;
  for (var order = 0u; order < 2u; order++) {
    if (weight != ONE32) {
      pair[order] = multiply32(pair[order], weight);
    }
    lowerScale(2u * output + order, pair[order]);
  }
  pairs[output * table.rows + row] = pair;
}

fn work(group: u32, lane: u32) {
  if (group * LANES + lane < table.rows) {
    derive(group * LANES + lane);
  }
}
`;

/** For an objective in which each output has a label of its own, and `derivativesOf(margin, label)`. */
const EACH_TARGET = /* wgsl */ `
fn derive(row: u32) {
  for (var output = 0u; output < table.outputs; output++) {
    let at = row * table.outputs + output;
    store(row, output, labels[at], derivativesOf(margins[at], labels[at]));
  }
}`;

const squaredError = /* wgsl */ `
${EACH_TARGET}
fn derivativesOf(margin: u32, label: u32) -> vec2u {
  return vec2u(subtract32(margin, label), ONE32);
}`;

const logistic = /* wgsl */ `
${EACH_TARGET}
${EXP32}
fn derivativesOf(margin: u32, label: u32) -> vec2u {
  let p = divide32(ONE32, add32(ONE32, exp32(margin ^ SIGN)));
  return vec2u(subtract32(p, label), max(multiply32(p, subtract32(ONE32, p)), MIN_HESSIAN32));
}`;

const softmax = /* wgsl */ `
${EXP32}
fn derive(row: u32) {
  let first = row * table.outputs;
  var largest = margins[first];
  for (var output = 1u; output < table.outputs; output++) {
    largest = max32(largest, margins[first + output]);
  }
  // Each class's eˣ waits where its pair will be.
  var sum = ZERO;
  var anyNan = false;
  for (var output = 0u; output < table.outputs; output++) {
    let power = exp32(subtract32(margins[first + output], largest));
    pairs[output * table.rows + row].x = power;
    sum = add(sum, fromFloat32(power));
    anyNan |= isNan32(power);
  }
  let total = select(toFloat32(sum), NAN32, anyNan);
  for (var output = 0u; output < table.outputs; output++) {
    let p = divide32(pairs[output * table.rows + row].x, total);
    let rest = subtract32(ONE32, p);
    let isLabel = isEqual32(labels[row], toFloat32(fromInteger(vec2u(output, 0u), 0)));
    // p − 1, whose zero is positive.
    let grad = select(p, select(rest | SIGN, 0u, rest == 0u), isLabel);
    let hess = toFloat32(scaled(multiply(fromFloat32(p), fromFloat32(rest)), 1));
    store(row, output, labels[row], vec2u(grad, select(max(hess, MIN_HESSIAN32), NAN32, anyNan)));
  }
}`;

const FORMULAS = { squaredError, logistic, softmax };

/** Writes the weighted pairs that the objective's kernel would, bit for bit, and each output's scales. */
export const gradientShader = (formula: keyof typeof FORMULAS) =>
  shader(formula, LANES, BUFFERS, EACH_ROW + FORMULAS[formula]);
