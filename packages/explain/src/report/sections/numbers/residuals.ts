import * as Plot from "@observablehq/plot";
import { countText } from "../../../format/numbers.js";
import { axes, PERCENT, SHARES } from "../../../plots/axes.js";
import { seriesLine } from "../../../plots/curves.js";
import { COLOURS } from "../../../plots/style.js";
import { cloud } from "../../page/dots.js";
import { type Markup, sentences } from "../../page/markup.js";
import { chart, LOW, type Section, SQUARE, section } from "../../page/page.js";
import { sampleOf } from "../../page/sample.js";
import { meanOver } from "../view.js";
import {
  differenceNotation,
  differenceText,
  type Predictions,
  quantilesOf,
} from "./predictions.js";

const MOST_DOTS = 1500;
/** The histogram leaves out this share of the rows at each end. */
const HISTOGRAM = { mostBins: 31, tail: 0.005 };

function scatterCharts({ rows, notation, name, ...of }: Predictions): Markup[] {
  const sample = Array.from(sampleOf(rows.length, MOST_DOTS), (at) => rows[at]);
  const [x, actual, residual] = [of.predicted, of.actual, of.residual].map((at) => sample.map(at));
  const plotted = [...x, ...actual].filter(Number.isFinite);
  const ends = [Math.min(...plotted), Math.max(...plotted)];
  const suffix = name === undefined ? "" : `: ${name}`;
  return [
    chart(`Actual against predicted${suffix}`, {
      ...axes(
        { values: ends, notation, title: "predicted" },
        { values: ends, notation, title: "actual" },
        SQUARE,
      ),
      marks: [
        cloud(x.map((own, at) => [own, actual[at]])),
        Plot.line(ends, { x: ends, y: ends, stroke: COLOURS.red }),
      ],
    }),
    chart(`Residual against predicted${suffix}`, {
      ...axes(
        { values: x, notation, title: "predicted" },
        { values: [0, ...residual], notation: differenceNotation(notation), title: "residual" },
        SQUARE,
      ),
      marks: [
        cloud(x.map((own, at) => [own, residual[at]])),
        Plot.ruleY([0], { stroke: COLOURS.red }),
      ],
    }),
  ];
}

function spreadCharts(predictions: Predictions): Markup[] {
  const { data, rows, residual } = predictions;
  const notation = differenceNotation(predictions.notation);
  const [low, high] = quantilesOf(predictions, residual, [HISTOGRAM.tail, 1 - HISTOGRAM.tail]);
  if (!(high > low && high - low < Infinity)) return [];
  const count = Math.min(HISTOGRAM.mostBins, Math.ceil(Math.sqrt(rows.length)));
  const total = rows.reduce((sum, row) => sum + (data.weights?.[row] ?? 1), 0);
  const shares = Array<number>(count).fill(0);
  for (const row of rows) {
    const place = (residual(row) - low) / (high - low);
    if (place >= 0 && place <= 1)
      shares[Math.min(count - 1, Math.floor(place * count))] += (data.weights?.[row] ?? 1) / total;
  }
  const edge = (bin: number): number => low + (bin * (high - low)) / count;
  const steps = Array.from({ length: 99 }, (_, step) => (step + 1) / 100);
  const within = quantilesOf(predictions, (row) => Math.abs(residual(row)), steps);
  return [
    chart("Spread of the middle 99% of residuals", {
      ...axes(
        { values: [low, high, 0], notation, title: "residual" },
        { values: [0, ...shares], notation: PERCENT, title: "rows" },
        LOW,
      ),
      marks: [
        Plot.rect(shares, {
          x1: (_, bin) => edge(bin),
          x2: (_, bin) => edge(bin + 1),
          y1: 0,
          y2: shares,
          insetLeft: 0.5,
          fill: COLOURS.blue,
        }),
        Plot.ruleX([0], { stroke: COLOURS.red }),
      ],
    }),
    chart("Rows within an error", {
      ...axes(
        { values: [0, ...within], notation, title: "error, either way" },
        { ...SHARES, title: "rows" },
        LOW,
      ),
      marks: [seriesLine([[0, 0], ...within.map((size, at) => [size, steps[at]])], 0)],
    }),
  ];
}

export function residualSection(outputs: readonly Predictions[]): Section {
  const [first] = outputs;
  const { data, rows, residual, notation } = first;
  const [half, most] = quantilesOf(first, (row) => Math.abs(residual(row)), [0.5, 0.9]).map(
    (size) => differenceText(notation, size),
  );
  const mean = differenceText(notation, meanOver(data, rows, residual));
  const isOne = outputs.length === 1;
  const sizes =
    isOne && `Half of the predictions are within ${half}, and nine in ten within ${most}.`;
  const lead = sentences(
    "A residual is actual less predicted, so a perfect prediction lies on the red line.",
    sizes,
    isOne && `The mean residual is ${mean}.`,
    rows.length < data.rows &&
      `Only the ${countText(rows.length, "row")} with an exact label count.`,
    rows.length > MOST_DOTS && `The dots are a sample of ${countText(MOST_DOTS, "row")}.`,
  );
  const charts = [...outputs.flatMap(scatterCharts), ...(isOne ? spreadCharts(first) : [])];
  return { ...section("Residuals", lead, charts), gist: sizes };
}
