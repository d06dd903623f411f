// How often intervals and quantiles hold the labels that they are meant to.
import * as Plot from "@observablehq/plot";
import { countText, numberText, percent } from "../../../format/numbers.js";
import { axes, PERCENT } from "../../../plots/axes.js";
import { barsInOrder } from "../../../plots/bars.js";
import { seriesLine } from "../../../plots/curves.js";
import { COLOURS, GUIDE } from "../../../plots/style.js";
import { sentences } from "../../page/markup.js";
import { chart, KEYS, legend, type Section, SQUARE, section } from "../../page/page.js";
import { sampleOf } from "../../page/sample.js";
import { CHART_WIDTH } from "../../page/style.js";
import { meanOver } from "../view.js";
import { differenceText, type Predictions, quantilesOf } from "./predictions.js";

const RANGES = { most: 10, leastRows: 100 };
const SHOWN_ROWS = 50;

/** `bounds` has a lower and an upper one for each row. `fromFolds` if other folds' errors placed them. */
export function intervalSection(
  { data, rows: all, notation, actual, predicted }: Predictions,
  bounds: ArrayLike<number>,
  level: number,
  fromFolds: boolean,
): Section[] {
  const lower = (row: number): number => bounds[2 * row];
  const upper = (row: number): number => bounds[2 * row + 1];
  const rows = all
    .filter((row) => !Number.isNaN(lower(row)))
    .sort((a, b) => predicted(a) - predicted(b) || a - b);
  if (rows.length === 0) return [];
  const holds = (row: number): number => +(actual(row) >= lower(row) && actual(row) <= upper(row));
  const [held, below, above] = [
    holds,
    (row: number) => +(actual(row) < lower(row)),
    (row: number) => +(actual(row) > upper(row)),
  ].map((test) => percent(meanOver(data, rows, test)));
  const [width] = quantilesOf({ data, rows }, (row) => upper(row) - lower(row), [0.5]);

  const count = Math.max(1, Math.min(RANGES.most, Math.floor(rows.length / RANGES.leastRows)));
  const ranges = Array.from({ length: count }, (_, k) => {
    const own = rows.subarray((k * rows.length) / count, ((k + 1) * rows.length) / count);
    return [meanOver(data, own, predicted), meanOver(data, own, holds)];
  });
  const promised = `${numberText(100 * level, 6)}%`;
  const byRange = chart(
    "Coverage by prediction",
    {
      ...axes(
        { values: [rows[0], rows[rows.length - 1]].map(predicted), notation, title: "predicted" },
        {
          values: [Math.max(0, level - 0.2), 1, ...ranges.map(([, share]) => share)],
          notation: PERCENT,
          title: "rows held",
        },
        SQUARE,
      ),
      marks: [
        Plot.ruleY([level], GUIDE),
        seriesLine(ranges, 0),
        Plot.dot(ranges, { r: 3, fill: COLOURS.blue }),
      ],
    },
    legend([
      [`${countText(Math.round(rows.length / count), "row")} a point`, KEYS.series(0)],
      [`intended, ${promised}`, KEYS.guide()],
    ]),
  );
  const shown = Array.from(sampleOf(rows.length, SHOWN_ROWS), (at) => rows[at]);
  const x = shown.map((_, at) => at + 1);
  const examples = chart(
    `The intervals of ${countText(shown.length, "row")}`,
    {
      ...axes(
        { values: x, whole: true, title: "row, in order of prediction" },
        { values: shown.flatMap((row) => [lower(row), upper(row), actual(row)]), notation },
        SQUARE,
      ),
      marks: [
        Plot.ruleX(shown, { x, y1: lower, y2: upper, stroke: "#a9c4e6", strokeWidth: 3 }),
        Plot.dot(shown, { x, y: actual, filter: holds, r: 1.8, fill: COLOURS.ink }),
        Plot.dot(shown, { x, y: actual, filter: (row) => !holds(row), r: 3.2, fill: COLOURS.red }),
      ],
    },
    legend([
      ["actual, inside", KEYS.dot(COLOURS.ink)],
      ["outside", KEYS.dot(COLOURS.red)],
    ]),
  );
  const lead = sentences(
    `The intervals are meant to hold ${promised} of new rows. They hold ${held} of these ${countText(rows.length, "row")}: ${below} fall below, and ${above} above.`,
    `The median width is ${differenceText(notation, width)}.`,
    fromFolds && "Each row's bounds were placed by the errors of other held-out rows.",
  );
  return [
    {
      ...section("Intervals", lead, [byRange, examples]),
      gist: `Its ${promised} intervals hold ${held} of the rows.`,
    },
  ];
}

/** One for each of the `levels`. */
export function quantileSection(
  outputs: readonly Predictions[],
  levels: readonly number[],
): Section {
  const bars = {
    names: levels.map((level) => `${numberText(100 * level, 6)}% quantile`),
    sizes: outputs.map(({ data, rows, residual }) =>
      meanOver(data, rows, (row) => +(residual(row) <= 0)),
    ),
    format: percent,
  };
  const ends = [...new Set([0, levels.length - 1])].map(
    (at) => `${percent(bars.sizes[at])} of the rows lie at or below its ${bars.names[at]}`,
  );
  return {
    ...section(
      "Quantiles",
      "A quantile is right if that share of the actual values lies at or below it.",
      [chart("Rows at or below each quantile", barsInOrder(bars, CHART_WIDTH))],
    ),
    gist: `${ends.join(", and ")}.`,
  };
}
