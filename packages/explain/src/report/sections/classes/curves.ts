// ROC, precision–recall, calibration and lift.
import * as Plot from "@observablehq/plot";
import { numberText, percent } from "../../../format/numbers.js";
import { type Axis, axes, SHARES } from "../../../plots/axes.js";
import { seriesLine } from "../../../plots/curves.js";
import { COLOURS, GUIDE, SERIES } from "../../../plots/style.js";
import { html, type Markup, named, sentences } from "../../page/markup.js";
import { chart, KEYS, legend, type Section, SQUARE, section } from "../../page/page.js";
import { shownWith } from "./choices.js";
import type { Outcomes, Point } from "./outcomes.js";

/** A point is drawn if it lies this far from the last, as a share of the axes. */
const LEAST_STEP = 0.004;
const TOP = 0.1;

export interface ClassCurves {
  readonly name: string;
  readonly outcomes: Outcomes;
}

/** Where each choice of threshold lies. NaN if it flags no row. */
export interface OperatingPoint {
  readonly recall: number;
  readonly precision: number;
  readonly falsePositiveRate: number;
}

function thinned(points: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (const [at, point] of points.entries()) {
    const [x, y] = kept.at(-1) ?? [Infinity, Infinity];
    const moved = Math.abs(point[0] - x) + Math.abs(point[1] - y);
    if (moved >= LEAST_STEP || at === points.length - 1) kept.push(point);
  }
  return kept;
}

function diagonal(end: number): Plot.Markish {
  return Plot.line([0, end], { x: Plot.identity, y: Plot.identity, ...GUIDE });
}

/** `alone` if there are two classes, and these are the positive one's. */
export function curveSections(
  classes: readonly ClassCurves[],
  { alone, hasProbabilities }: { readonly alone: boolean; readonly hasProbabilities: boolean },
  choices: readonly OperatingPoint[],
): Section[] {
  if (classes.length === 0) return [];
  const [first] = classes;
  const key = (
    figure: ((outcomes: Outcomes) => string) | undefined,
    ...more: readonly (readonly [string, Markup])[]
  ): Markup =>
    legend([
      ...classes.map(({ name, outcomes }, series) => {
        const text = alone
          ? (figure?.(outcomes) ?? "this model")
          : [name, figure?.(outcomes) ?? []].flat().join(": ");
        return [text, KEYS.series(series)] as const;
      }),
      ...more,
    ]);
  const chosen = choices.length > 0 ? [["chosen threshold", KEYS.dot(COLOURS.red)] as const] : [];
  const markers = (x: keyof OperatingPoint, y: keyof OperatingPoint): Plot.Markish[] =>
    choices.map((point, choice) =>
      Plot.dot([point], { x, y, r: 4.5, fill: COLOURS.red, className: shownWith(choice) }),
    );
  const shares = (title: string): Axis => ({ ...SHARES, title });

  const roc = chart(
    "ROC curve",
    {
      ...axes(shares("false positive rate"), shares("recall"), SQUARE),
      marks: [
        diagonal(1),
        ...classes.map(({ outcomes }, series) => seriesLine(thinned(outcomes.roc()), series)),
        ...markers("falsePositiveRate", "recall"),
      ],
    },
    key((own) => `AUC ${own.auc().toFixed(3)}`, ["chance", KEYS.guide()], ...chosen),
  );
  const precisionRecall = chart(
    "Precision–recall curve",
    {
      ...axes(shares("recall"), shares("precision"), SQUARE),
      marks: [
        alone ? Plot.ruleY([first.outcomes.prevalence], GUIDE) : [],
        ...classes.map(({ outcomes }, series) => {
          const points = thinned(outcomes.precisionRecall());
          return seriesLine([[0, points[0][1]], ...points], series);
        }),
        ...markers("recall", "precision"),
      ],
    },
    key(
      (own) => `average precision ${own.averagePrecision().toFixed(3)}`,
      ...(alone ? [["chance", KEYS.guide()] as const] : []),
      ...chosen,
    ),
  );
  const lifts = classes.map(({ outcomes }) => outcomes.lift());
  const lift = chart(
    "Lift",
    {
      ...axes(
        shares("rows taken, likeliest first"),
        { values: [0, 1, ...lifts.flat().map(([, y]) => y)], title: "times as common" },
        SQUARE,
      ),
      marks: [Plot.ruleY([1], GUIDE), ...lifts.map(seriesLine)],
    },
    key((own) => `${numberText(own.liftAt(TOP), 3)}× in the top tenth`, ["chance", KEYS.guide()]),
  );
  const whose = alone ? named(first.name) : "of a class";
  const curves = section(
    "ROC and precision–recall",
    sentences(
      html`Flag the rows most likely to be ${whose}, and then more and more.`,
      "Recall is the share of that class that is flagged, the false positive rate is the share of the others, and precision is the share of flags that are right.",
      !alone &&
        `Each line is one class against the rest, for up to ${SERIES.length} of the commonest.`,
    ),
    [roc, precisionRecall],
  );
  const gist =
    alone &&
    html`Given one row that is ${whose} and one that is not, it tells which is which ${percent(first.outcomes.auc())} of the time.`;
  const ranking = { ...curves, gist };
  const liftLead =
    "Lift is how much more common the class is among the likeliest rows than among all.";
  if (!hasProbabilities) return [ranking, section("Lift", liftLead, [lift])];

  const bins = classes.map(({ outcomes }) => outcomes.calibration());
  const highest = Math.max(...bins.flat(2));
  const end = highest > 0.5 ? 1 : 1.1 * highest || 1;
  const calibration = chart(
    "Calibration",
    {
      ...axes(
        { ...shares("predicted probability"), values: [0, end] },
        { ...shares("actual share"), values: [0, end] },
        SQUARE,
      ),
      marks: [
        diagonal(end),
        ...bins.map((points, series) => [
          seriesLine(points, series),
          Plot.dot(points, { r: 3, fill: SERIES[series] }),
        ]),
      ],
    },
    key(undefined, ["perfect", KEYS.guide()]),
  );
  const lead = html`Probabilities can be taken at their word if, of the rows given 30% of being ${whose}, 30% are. ${liftLead}`;
  return [ranking, section("Calibration and lift", lead, [calibration, lift])];
}
