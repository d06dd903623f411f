import { isClassLink, positiveIndex } from "@gbt/core";
import { labelsOf } from "@gbt/dmatrix";
import { type Model, outputFromMargins } from "@gbt/model";
import { percent } from "../../../format/numbers.js";
import { largest } from "../../../plots/bars.js";
import { SERIES } from "../../../plots/style.js";
import type { Scored } from "../../facts.js";
import { meanOver, type View } from "../view.js";
import { Confusion } from "./confusion.js";
import { curveSections } from "./curves.js";
import { Outcomes } from "./outcomes.js";
import { certaintySection, fixedSection, thresholdSection } from "./thresholds.js";

export function classesView(model: Model, { rows, margins, heldOut }: Scored): View {
  const { classes = [], link, schema, threshold = 0.5 } = model;
  const labels = labelsOf(rows);
  const alone = classes.length === 2;
  const positive = positiveIndex(schema);
  const hasProbabilities = isClassLink(link);
  const predicted = outputFromMargins(model, "class", margins);
  const probabilities = hasProbabilities && outputFromMargins(model, "probability", margins);
  const scoresOf = (index: number): Float32Array =>
    labels.map((_, row) =>
      probabilities ? probabilities[row * classes.length + index] : (2 * index - 1) * margins[row],
    );
  // Of two classes, a label may be the second's probability.
  const truthOf = (index: number, row: number): number =>
    Math.max(0, 1 - Math.abs(labels[row] - index));
  const totals = classes.map(() => 0);
  for (let row = 0; row < labels.length; row++)
    totals[Math.round(labels[row])] += rows.weights?.[row] ?? 1;

  const curves = (alone ? [positive] : largest(totals, SERIES.length).sort((a, b) => a - b))
    .map((index) => ({
      name: String(classes[index]),
      outcomes: new Outcomes(
        scoresOf(index),
        labels.map((_, row) => truthOf(index, row)),
        rows.weights,
      ),
    }))
    .filter(({ outcomes }) => outcomes.positives > 0 && outcomes.negatives > 0);
  const order = alone ? [positive, 1 - positive] : [...classes.keys()];
  const confusion = new Confusion({ ...rows, schema }, order, totals);
  const sizes = labels.map((_, row) => 1 - truthOf(predicted[row], row));
  const misses = { unit: "row", measure: "Wrong", rows, sizes, format: percent } as const;
  const kind = { alone, hasProbabilities };

  if (probabilities && !alone) {
    const certainties = labels.map(
      (_, row) => probabilities[row * classes.length + predicted[row]],
    );
    const sharesAt = (least: number): [number, number] => {
      const isDecided = (row: number): number => +(certainties[row] >= Math.fround(least));
      const decided = meanOver(rows, labels.keys(), isDecided);
      const right = meanOver(rows, labels.keys(), (row) => isDecided(row) * (1 - sizes[row]));
      return [decided, right / decided];
    };
    const matrix = certaintySection({ confusion, predicted, certainties, sharesAt });
    return { sections: [matrix, ...curveSections(curves, kind, [])], misses };
  }
  if (!probabilities || curves.length === 0)
    return {
      sections: [fixedSection(confusion, predicted), ...curveSections(curves, kind, [])],
      misses,
    };
  const [{ name, outcomes }] = curves;
  const matrix = thresholdSection({
    confusion,
    positive: { index: positive, name },
    outcomes,
    chances: scoresOf(positive),
    predicted,
    threshold,
    fromFolds: typeof heldOut === "object" && heldOut.folds > 1,
  });
  return { sections: [matrix, ...curveSections(curves, kind, matrix.points)], misses };
}
