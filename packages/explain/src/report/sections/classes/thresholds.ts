// The confusion matrix under each of several thresholds.
import type { ResultArray } from "@gbt/predict";
import { numberText, percent } from "../../../format/numbers.js";
import { html, named } from "../../page/markup.js";
import { type Section, section } from "../../page/page.js";
import { type Choice, choiceStyle, choiceTable, shownWith } from "./choices.js";
import { type Confusion, UNDECIDED } from "./confusion.js";
import type { OperatingPoint } from "./curves.js";
import type { Outcomes } from "./outcomes.js";

const USUAL = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95];
/** For a rare class, these follow until nearly all of it is found. */
const LOWER = [0.05, 0.02, 0.01, 0.005, 0.002, 0.001];
const NEARLY_ALL = 0.95;
/** Where the round thresholds give fewer different results, those that flag these shares are added. */
const FEW = { choices: 5, shares: [0.1, 0.25, 0.5, 0.75, 0.9] };
const CERTAINTIES = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95];

const SHADES = "A cell's shade is its share of the actual class.";

const shareOrDash = (share: number): string => (Number.isNaN(share) ? "–" : percent(share));

export interface TwoClasses {
  /** With the positive class first. */
  readonly confusion: Confusion;
  readonly positive: { readonly index: number; readonly name: string };
  readonly outcomes: Outcomes;
  /** By row: the positive class's probability, and the class that the model gives. */
  readonly chances: Float32Array;
  readonly predicted: ResultArray;
  readonly threshold: number;
  readonly fromFolds: boolean;
}

/** The number of fewest digits that flags the same rows as the score at this place. */
function shortThreshold({ thresholds }: Outcomes, at: number): number {
  const [upTo, above = 0] = [thresholds[at], thresholds[at + 1]];
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(((above + upTo) / 2).toPrecision(digits));
    if (Math.fround(short) > above && Math.fround(short) <= upTo) return short;
  }
  return Number(upTo.toPrecision(9));
}

/** Ascending, and no two with the same result. */
function thresholdsFor(outcomes: Outcomes, own: number): { threshold: number; note?: string }[] {
  const { thresholds, hits, alarms, rows, positives } = outcomes;
  const placeOf = (threshold: number): number =>
    thresholds.findLastIndex((score) => score >= Math.fround(threshold));
  const f1At = (at: number): number => hits[at] / (hits[at] + alarms[at] + positives);
  const best = hits.reduce((most, _, at) => (f1At(at) > f1At(most) ? at : most), 0);
  const byPlace = new Map([
    [best, { threshold: shortThreshold(outcomes, best), note: "best F1" as string | undefined }],
  ]);
  const place = placeOf(own);
  byPlace.set(place, { threshold: own, note: place === best ? "in use, best F1" : "in use" });
  const add = (threshold: number): void => {
    const at = placeOf(threshold);
    if (at >= 0 && !byPlace.has(at)) byPlace.set(at, { threshold, note: undefined });
  };
  USUAL.forEach(add);
  for (const threshold of LOWER)
    if (hits[Math.max(...byPlace.keys())] < NEARLY_ALL * positives) add(threshold);
  for (const share of byPlace.size < FEW.choices ? FEW.shares : []) {
    const at = rows.findIndex((count) => count >= share * rows[rows.length - 1]);
    add(shortThreshold(outcomes, at));
  }
  return [...byPlace.values()].sort((a, b) => a.threshold - b.threshold);
}

export function thresholdSection(given: TwoClasses): Section & { points: OperatingPoint[] } {
  const { confusion, positive, outcomes, chances, predicted, threshold: own } = given;
  const choices = thresholdsFor(outcomes, own).map(({ threshold, note }) => {
    const least = Math.fround(threshold);
    const counts = confusion.counts((row) =>
      threshold === own
        ? predicted[row]
        : chances[row] >= least
          ? positive.index
          : 1 - positive.index,
    );
    const [[hits, missed], [alarms, passed]] = counts;
    const point = {
      recall: hits / (hits + missed),
      precision: hits / (hits + alarms),
      falsePositiveRate: alarms / (alarms + passed),
    };
    const flagged = (hits + alarms) / (hits + missed + alarms + passed);
    const f1 = (2 * hits) / (2 * hits + alarms + missed);
    const cells = [flagged, point.precision, point.recall].map(shareOrDash);
    const accuracy = (hits + passed) / (hits + missed + alarms + passed);
    return { threshold, label: numberText(threshold), note, cells, counts, point, f1, accuracy };
  });
  const checked = choices.findIndex(({ threshold }) => threshold === own);
  const { recall, precision } = choices[checked].point;
  const pooled =
    given.fromFolds &&
    " Unlike the scores, these figures pool the folds, and are a little kind to a threshold that was chosen on them.";
  const whose = named(positive.name);
  const matrices = choices.map(
    ({ label, counts, f1, accuracy }, at) =>
      html`<div class="${shownWith(at)}">${confusion.table(`At a threshold of ${label}`, counts)}<small>Accuracy ${percent(accuracy)}, F1 ${f1.toFixed(3)}. ${SHADES}</small></div>`,
  );
  return {
    ...section(
      "Confusion matrix",
      html`A row is flagged as ${whose} when its probability reaches the threshold. A lower one finds more, and raises more false alarms. Choosing here does not change the model: give <code>fit</code> the <code>threshold</code> for that.${pooled}`,
      [
        choiceTable(
          "Choose a threshold",
          ["Threshold", "Flagged", "Precision", "Recall"],
          choices,
          checked,
        ),
        html`<div>${matrices}</div>`,
      ],
    ),
    gist: Number.isNaN(precision)
      ? html`At its threshold of ${numberText(own)}, it flags no row as ${whose}.`
      : html`At its threshold of ${numberText(own)}, it finds ${percent(recall)} of the rows that are ${whose}. They are ${percent(precision)} of those that it flags, against ${percent(outcomes.prevalence)} of all.`,
    style: choiceStyle(choices),
    points: choices.map(({ point }) => point),
  };
}

export interface ManyClasses {
  readonly confusion: Confusion;
  /** By row: the likeliest class, and its probability. */
  readonly predicted: ResultArray;
  readonly certainties: Float32Array;
  /** The share of the weight that is decided at this certainty, and the share of that which is right. */
  sharesAt(least: number): readonly [decided: number, right: number];
}

export function certaintySection(given: ManyClasses): Section {
  const { confusion, predicted, certainties } = given;
  const all = [0, ...CERTAINTIES].map((least) => ({ least, shares: given.sharesAt(least) }));
  const kept = all.filter(({ shares: [own] }, at) => own > 0 && own !== all[at - 1]?.shares[0]);
  const choices = kept.map(
    ({ least, shares }): Choice => ({
      label: least > 0 ? String(least) : "none",
      note: least > 0 ? undefined : "in use",
      cells: shares.map(percent),
    }),
  );
  const matrices = kept.map(({ least }, at) =>
    confusion.table(
      least > 0 ? `At a threshold of ${least}` : "With no threshold",
      confusion.counts((row) =>
        certainties[row] >= Math.fround(least) ? predicted[row] : UNDECIDED,
      ),
      shownWith(at),
    ),
  );
  return {
    ...section(
      "Confusion matrix",
      `The model predicts the likeliest class. To see what is gained by passing doubtful rows to a person, choose a probability that the class must reach. ${SHADES}`,
      [
        choiceTable("Choose a threshold", ["Threshold", "Decided", "Right"], choices, 0),
        ...matrices,
      ],
    ),
    style: choiceStyle(choices),
  };
}

/** For a model without probabilities, or rows of one class only. */
export function fixedSection(confusion: Confusion, predicted: ResultArray): Section {
  const counts = confusion.counts((row) => predicted[row]);
  return section("Confusion matrix", SHADES, [confusion.table("Rows by class", counts)]);
}
