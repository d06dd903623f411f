import { counted } from "@gbt/core";
import type { Model } from "@gbt/model";
import type { Importance } from "../../../effects/importance.js";
import { numberText } from "../../../format/numbers.js";
import { type Bars, barChart, gainBars, largest } from "../../../plots/bars.js";
import { type Content, html, listed, named, sentences } from "../../page/markup.js";
import { chart, type Section, section } from "../../page/page.js";
import { CHART_WIDTH } from "../../page/style.js";
import type { Contributions } from "./contributions.js";

/** The opening names so many features, if each has this share. */
const NAMED = { most: 3, share: 0.05 };

export function importanceSection(
  { schema }: Model,
  gains: readonly Importance[],
  shap?: Contributions,
): Section[] {
  const byGain = gainBars(gains);
  const byEffect = shap && {
    names: schema.features.map(({ name }) => name),
    sizes: shap.overall,
    format: (size: number) => numberText(size, 3),
  };
  const bySplits = { names: byGain.names, sizes: gains.map(({ count }) => count), format: String };
  const all: [string, Bars][] = [
    byEffect ? ["Mean absolute SHAP value", byEffect] : ["Splits", bySplits],
    ["Share of the gain in training", byGain],
  ];
  const charts = all
    .filter(([, { sizes }]) => sizes.some((size) => size > 0))
    .map(([caption, bars]) => chart(caption, barChart(bars, CHART_WIDTH)));
  if (charts.length === 0) return [];
  const used = gains.filter(({ count }) => count > 0).length;
  const lead = sentences(
    `The trees use ${used} of ${counted(gains.length, "feature")}.`,
    shap && "A SHAP value is how far a feature moves one row's margin.",
    "Gain is how much a feature's splits lowered the training loss.",
  );
  const gist = byEffect
    ? reliance(byEffect, "all the features' effect")
    : reliance(byGain, "the gain in training");
  return [{ ...section("Importance", lead, charts), gist }];
}

function reliance({ names, sizes }: Bars, whole: string): Content {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const top = largest(sizes, NAMED.most).filter(
    (at, rank) => rank === 0 || sizes[at] >= NAMED.share * total,
  );
  const items = top.map(
    (at, rank) =>
      html`${named(names[at])} (${numberText((100 * sizes[at]) / total, 2)}%${rank === 0 && ` of ${whole}`})`,
  );
  return items.length > 0 && html`It relies most on ${listed(items)}.`;
}
