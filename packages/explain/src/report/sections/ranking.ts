// How well each group's rows are put in order.
import { shortestFloat32 } from "@gbt/core";
import { featureColumn, labelsOf, selectedRows } from "@gbt/dmatrix";
import { expectedDcg, idealDcg, type Ranking, rankingOf } from "@gbt/metrics/internal";
import * as Plot from "@observablehq/plot";
import { countText } from "../../format/numbers.js";
import { axes } from "../../plots/axes.js";
import { seriesLine } from "../../plots/curves.js";
import { COLOURS, GUIDE } from "../../plots/style.js";
import type { Scored } from "../facts.js";
import { cloud } from "../page/dots.js";
import { chart, KEYS, legend, SQUARE, section } from "../page/page.js";
import { jitter, sampleOf } from "../page/sample.js";
import type { View } from "./view.js";

const MOST_DOTS = 1500;
const DEEPEST_RANK = 20;
const JUDGED_RANK = 10;

export function rankingView({ rows, margins }: Scored, groups: Uint32Array): View {
  const labels = labelsOf(rows);
  const scores = Float32Array.from(margins);
  const exponential = labels.every((label) => Number.isInteger(label) && label >= 0 && label < 32);
  const starts = groups.map((_, row) => row).filter((row) => groups[row] !== groups[row - 1]);
  // Each group is sorted once for all depths, where the metric would sort it for each.
  const all = Array.from(starts, (start, group) =>
    rankingOf(labels.subarray(start, starts[group + 1]), scores.subarray(start, starts[group + 1])),
  );
  const hasRelevant = (ranked: Ranking): boolean => idealDcg(ranked.labels, 1, exponential) > 0;
  const lists = all.filter(hasRelevant);
  if (lists.length === 0) return { sections: [] };
  const ndcg = (ranked: Ranking, k: number): number =>
    expectedDcg(ranked, k, exponential) / idealDcg(ranked.labels, k, exponential);
  const depth = Math.min(
    DEEPEST_RANK,
    lists.reduce((most, ranked) => Math.max(most, ranked.labels.length), 0),
  );
  // A random order is one in which all rows tie.
  const shuffled = lists.map((ranked) => ({ ...ranked, scores: ranked.scores.map(() => 0) }));
  const curve = (rankings: readonly Ranking[]): number[][] =>
    Array.from({ length: depth }, (_, i) => [
      i + 1,
      rankings.reduce((sum, ranked) => sum + ndcg(ranked, i + 1), 0) / lists.length,
    ]);
  const byDepth = chart(
    "NDCG of the first k rows",
    {
      ...axes({ values: [1, depth], whole: true, title: "k" }, { values: [0, 1] }, SQUARE),
      marks: [Plot.line(curve(shuffled), GUIDE), seriesLine(curve(lists), 0)],
    },
    legend([
      ["this model", KEYS.series(0)],
      ["a random order", KEYS.guide()],
    ]),
  );
  const sample = [...sampleOf(labels.length, MOST_DOTS)];
  const x = sample.map((row) => shortestFloat32(labels[row]) + (exponential ? jitter(row) / 4 : 0));
  const y = sample.map((row) => scores[row]);
  const medians = [...new Set(exponential ? sample.map((row) => labels[row]) : [])].map((grade) => {
    const own = y.filter((_, at) => labels[sample[at]] === grade).sort((a, b) => a - b);
    return { from: grade - 1 / 4, to: grade + 1 / 4, median: own[own.length >> 1] };
  });
  const byLabel = chart(
    "Scores by label",
    {
      ...axes(
        { values: x, whole: exponential, title: "label" },
        { values: y, title: "score" },
        SQUARE,
      ),
      marks: [
        cloud(x.map((own, at) => [own, y[at]])),
        Plot.ruleY(medians, {
          x1: "from",
          x2: "to",
          y: "median",
          stroke: COLOURS.red,
          strokeWidth: 2,
        }),
      ],
    },
    exponential ? legend([["median", KEYS.line(COLOURS.red)]]) : undefined,
  );
  const lead = `NDCG is 1 when a group's rows are in the best order. It is averaged here over the ${countText(lists.length, "group")} with a relevant row, of ${all.length}.`;
  return {
    sections: [section("Ranking quality", lead, [byDepth, byLabel])],
    misses: {
      unit: "group",
      measure: `NDCG@${JUDGED_RANK}`,
      rows: { ...selectedRows(rows, starts), groups: undefined },
      sizes: all.map((ranked) => (hasRelevant(ranked) ? 1 - ndcg(ranked, JUDGED_RANK) : NaN)),
      describes: (feature) =>
        featureColumn(rows, feature)
          .values()
          .every(
            (value, row, column) =>
              groups[row] !== groups[row - 1] || Object.is(value, column[row - 1]),
          ),
      format: (size) => (1 - size).toFixed(3),
    },
  };
}
