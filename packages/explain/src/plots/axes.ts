// Axes of numbers, with as many ticks as fit and margins that hold their labels.
import type { Notation } from "@gbt/core";
import type * as Plot from "@observablehq/plot";
import { LINE_HEIGHT, widthOf } from "../format/labels.js";
import { divisionsOf, type Range, type Tick } from "./ticks.js";

export interface Axis extends Pick<Range, "notation" | "whole"> {
  /** It spans those of these that are finite. */
  readonly values: ArrayLike<number>;
  /** In the project's words. A user's go in a caption, where they can wrap. */
  readonly title?: string;
}

export const PERCENT: Notation = { kind: "number", unit: "%" };
export const SHARES: Axis = { values: [0, 1], notation: PERCENT };

/** In pixels: around the marks; a tick and its padding; and the least between labels, across and down. */
const INSET = 5;
const TICK = 10;
const GAP = { across: 14, down: 32 };

function rangeOf({ values, notation, whole }: Axis): Range {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    if (!Number.isFinite(values[at])) continue;
    low = Math.min(low, values[at]);
    high = Math.max(high, values[at]);
  }
  if (low > high) [low, high] = [0, 1];
  if (high - low > 1e-13 * Math.abs(high)) return { low, high, notation, whole };
  const room = whole || notation?.kind === "date" ? 1 : Math.abs(high) / 10 || 1;
  return { low: low - room, high: high + room, notation, whole };
}

function scaleOf(range: Range, ticks: readonly Tick[], title?: string): Plot.ScaleOptions {
  return {
    type: "linear",
    domain: [range.low, range.high],
    inset: INSET,
    ticks: ticks.map(({ value }) => value),
    tickFormat: (_: number, at: number) => ticks[at].label,
    label: title ?? null,
    labelArrow: "none",
  };
}

/** The closest that any two lie, on an axis of this length. */
function spacingOf(ticks: readonly Tick[], { low, high }: Range, length: number): number {
  const steps = ticks.slice(1).map(({ value }, at) => value - ticks[at].value);
  return (Math.min(...steps) / (high - low)) * (length - 2 * INSET);
}

function widest(ticks: readonly Tick[]): number {
  return Math.max(0, ...ticks.map(({ label }) => widthOf(label)));
}

/** An axis along the bottom of a plot of this width, which starts no further left than `left`. */
export function axisAcross(axis: Axis, width: number, left = 0): Plot.PlotOptions {
  const range = rangeOf(axis);
  const optionsFor = (ticks: readonly Tick[]): Plot.PlotOptions => {
    const span = (range.high - range.low) / (width - left - widest(ticks) - 2 * INSET);
    const overhang = (tick: Tick | undefined, end: number): number =>
      tick ? widthOf(tick.label) / 2 - Math.abs(end - tick.value) / span : 0;
    return {
      width,
      x: { ...scaleOf(range, ticks, axis.title), labelAnchor: "center" },
      marginLeft: Math.ceil(Math.max(left, overhang(ticks[0], range.low))),
      marginRight: Math.ceil(Math.max(2, overhang(ticks.at(-1), range.high))),
      marginBottom: TICK + LINE_HEIGHT * (axis.title ? 2 : 1),
    };
  };
  for (const ticks of divisionsOf(range)) {
    const options = optionsFor(ticks);
    const length = width - (options.marginLeft as number) - (options.marginRight as number);
    if (spacingOf(ticks, range, length) >= widest(ticks) + GAP.across) return options;
  }
  return optionsFor([]);
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Both axes. */
export function axes(x: Axis, y: Axis, { width, height }: Size): Plot.PlotOptions {
  const range = rangeOf(y);
  const marginTop = y.title ? LINE_HEIGHT + 8 : 6;
  const length = height - marginTop - (axisAcross(x, width).marginBottom as number);
  const ticks =
    [...divisionsOf(range)].find((own) => spacingOf(own, range, length) >= GAP.down) ?? [];
  return {
    ...axisAcross(x, width, TICK + 2 + widest(ticks)),
    height,
    marginTop,
    y: { ...scaleOf(range, ticks, y.title), grid: true },
  };
}
