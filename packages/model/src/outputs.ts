import {
  applyLink,
  didYouMean,
  exp,
  GbtError,
  isClassLink,
  isSoftmaxLink,
  type Link,
  positiveIndex,
  show,
  showList,
  showOption,
} from "@gbt/core";
import { argmax } from "@gbt/core/internal";
import { type Interval, type ModelParts, OUTPUTS, type Output, type Rules } from "./types.js";

type Numbers = Float32Array | Float64Array;

/** "best" is the round that early stopping chose, or all rounds if there was none. */
export type Rounds = "best" | "all" | number;

/** Checks that the model can give this output. */
export function resolveOutput(
  model: ModelParts,
  output: unknown = model.defaultOutput,
  rounds?: unknown,
): Output {
  const { classes } = model.schema;
  const has = (kind: unknown): unknown =>
    kind === "class"
      ? classes
      : kind === "probability"
        ? classes && isClassLink(model.link)
        : // Its bounds are for the errors of all the rounds.
          kind !== "interval" || (model.interval && typeof rounds !== "number");
  if (OUTPUTS.includes(output as Output) && has(output)) return output as Output;
  const own = OUTPUTS.filter(has);
  throw new GbtError(
    "INVALID_PARAMETER",
    `The model has no ${output} output${typeof rounds === "number" ? ` at ${rounds} rounds` : ""}.${didYouMean(String(output), own)} ${showOption("output")} must be one of ${showList(own)}.`,
  );
}

/** How many of the model's trees, from the first, those rounds hold. Refuses anything but `Rounds` that it has. */
export function treesIn({ trees, bestRound }: ModelParts, rounds: unknown = "best"): number {
  const total = trees.at(-1)?.round ?? 0;
  const last = rounds === "all" ? total : rounds === "best" ? (bestRound ?? total) : rounds;
  if (typeof last !== "number" || !Number.isInteger(last) || last < 0 || last > total) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("rounds")} must be "best", "all" or a count from 0 to ${total}, but it is ${show(rounds)}.`,
    );
  }
  let count = trees.length;
  while (count > 0 && trees[count - 1].round > last) count--;
  return count;
}

/** Starts a row's margins: adds the linear term, if any, to the base that is already there. */
export function addLinear(
  { linear }: ModelParts,
  values: Numbers,
  first: number,
  margins: Numbers,
  at: number,
): void {
  if (!linear) return;
  const outputs = linear.bias.length;
  for (let k = 0; k < outputs; k++) {
    margins[at + k] += linear.bias[k];
    for (let i = k, cell = first; i < linear.weights.length; i += outputs, cell++) {
      if (!Number.isNaN(values[cell])) margins[at + k] += values[cell] * linear.weights[i];
    }
  }
}

/** How many numbers a row's output has. */
export function widthOf({ link, baseMargin }: ModelParts, output: Exclude<Output, "leaf">): number {
  if (givesIndex(link, output)) return 1;
  if (output === "interval") return 3;
  return output === "probability" && link === "logistic" ? 2 : baseMargin.length;
}

function givesIndex(link: Link, output: Output): boolean {
  return output === "class" || (output === "value" && link === "argmax");
}

/** Turns margins into what the link takes, in place. */
export function scaleMargins({ marginScale }: Rules, margins: Numbers): void {
  if (marginScale) for (let i = 0; i < margins.length; i++) margins[i] *= marginScale;
}

/** A prediction, and its lower and upper bounds. `logSpread` is the sum of the interval's trees. */
export function withBounds({ bands }: Interval, value: number, logSpread: number): number[] {
  const [, lower, upper, least] = bands.findLast(([from]) => from <= value) ?? bands[0];
  return [
    value,
    Math.max(Math.min(least, value), value + exp(logSpread) * lower),
    value + exp(logSpread) * upper,
  ];
}

/** Turns row-major margins into the output, overwriting them. A class comes as its index, and an interval without its bounds. */
export function finishOutput<Values extends Numbers>(
  model: ModelParts,
  output: Exclude<Output, "leaf">,
  margins: Values,
): Values {
  const { link, baseMargin, rules, threshold } = model;
  if (output === "margin") return margins;
  if (output === "class" && threshold !== undefined) {
    const positive = positiveIndex(model.schema);
    return finishOutput(model, "probability", margins)
      .filter((_, i) => i % 2 === positive)
      .map((chance) => (chance >= Math.fround(threshold) ? positive : 1 - positive)) as Values;
  }
  scaleMargins(rules, margins);
  const outputs = baseMargin.length;
  const rows = margins.length / outputs;
  const Type = margins.constructor as new (length: number) => Values;

  if (givesIndex(link, output)) {
    const indices = new Type(rows);
    for (let row = 0; row < rows; row++) {
      indices[row] = isSoftmaxLink(link)
        ? argmax(margins, row * outputs, (row + 1) * outputs)
        : +(margins[row] > 0);
    }
    return indices;
  }
  if (output === "probability" && link === "logistic") {
    // From the margin's negation, since 1 − p loses a small probability entirely.
    const pairs = new Type(2 * rows);
    for (let row = 0; row < rows; row++) {
      pairs[2 * row] = -margins[row];
      pairs[2 * row + 1] = margins[row];
    }
    applyLink(link, pairs, 2, pairs);
    return pairs;
  }
  applyLink(link, margins, outputs, margins);
  return margins;
}

/** Fills row-major margins with one row's. */
export function repeatRow(pattern: readonly number[], out: Float32Array | Float64Array): void {
  out.set(pattern.slice(0, out.length));
  for (let length = pattern.length; length < out.length; length *= 2)
    out.copyWithin(length, 0, length);
}
