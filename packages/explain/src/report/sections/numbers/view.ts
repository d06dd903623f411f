import { labelsOf } from "@gbt/dmatrix";
import { type Model, outputFromMargins, outputNames } from "@gbt/model";
import type { ReportFacts, Scored } from "../../facts.js";
import { meanOver, type View } from "../view.js";
import { intervalSection, quantileSection } from "./coverage.js";
import { differenceText, type Predictions } from "./predictions.js";
import { residualSection } from "./residuals.js";

const MOST_TARGETS = 4;
/** A segment's predictions lean one way if its mean residual is this share of its mean error. */
const LEANING = 0.5;

export function numbersView(model: Model, { task, intervals }: ReportFacts, scored: Scored): View {
  const { rows: data, margins, bounds, notation, heldOut } = scored;
  const { targets = 1 } = data;
  const { outputs, link, interval, objective } = model;
  // A hazard is not on the scale of the labels, nor need the outputs of a joint loss be.
  const onScale =
    task === "survival"
      ? intervals || targets === 2
      : outputs === targets || link === "sorted" || link === "expectile";
  const labels = data.exactLabels ?? labelsOf(data);
  const all = Uint32Array.from({ length: data.rows }, (_, row) => row);
  // Of survival times, those that are known.
  const rows =
    targets === 2 && outputs === 1
      ? all.filter((row) => labels[2 * row] === labels[2 * row + 1])
      : all;
  if (!onScale || rows.length === 0) return { sections: [] };

  const values = outputFromMargins(model, "value", margins);
  const each = outputNames(model).map((name, output): Predictions => {
    const actual = (row: number): number => labels[row * targets + (output % targets)];
    const predicted = (row: number): number => values[row * outputs + output];
    const residual = (row: number): number => actual(row) - predicted(row);
    return { data, rows, notation, actual, predicted, residual, ...(outputs > 1 && { name }) };
  });
  // Of several quantiles, the middle one.
  const shown = targets === outputs ? each.slice(0, MOST_TARGETS) : [each[outputs >> 1]];
  const [first] = shown;
  const levels = [objective.parameters.quantileAlpha ?? []].flat().map(Number);
  const sizes = new Float64Array(data.rows).fill(NaN);
  for (const row of rows) sizes[row] = Math.abs(first.residual(row));
  return {
    sections: [
      residualSection(shown),
      ...(interval && bounds
        ? intervalSection(first, bounds, interval.level, typeof heldOut === "object")
        : []),
      ...(levels.length === outputs ? [quantileSection(each, levels)] : []),
    ],
    misses: {
      unit: "row",
      measure: first.name === undefined ? "Mean error" : `Mean error of ${first.name}`,
      rows: data,
      sizes,
      format: (size) => differenceText(notation, size),
      noteOn(own) {
        const lean = meanOver(data, own, first.residual);
        return Math.abs(lean) >= LEANING * meanOver(data, own, (row) => sizes[row])
          ? `Predictions are too ${lean > 0 ? "low" : "high"} by ${differenceText(notation, Math.abs(lean))} on average.`
          : undefined;
      },
    },
  };
}
