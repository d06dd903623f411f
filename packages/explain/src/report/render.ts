import type { Model } from "@gbt/model";
import type { Predictor, PredictorOptions } from "@gbt/predict";
import { featureImportance } from "../effects/importance.js";
import type { ReportFacts } from "./facts.js";
import type { Content } from "./page/markup.js";
import { page, type Section } from "./page/page.js";
import { classesView } from "./sections/classes/view.js";
import { curvesSection } from "./sections/curves.js";
import { driftSection } from "./sections/drift.js";
import { contributionsTo } from "./sections/features/contributions.js";
import { dependenceSection } from "./sections/features/dependence.js";
import { importanceSection } from "./sections/features/importance.js";
import { shapSection } from "./sections/features/summary.js";
import { description, settingsSection, treeSection } from "./sections/model.js";
import { numbersView } from "./sections/numbers/view.js";
import { opening } from "./sections/opening.js";
import { rankingView } from "./sections/ranking.js";
import { caution, scoresSection } from "./sections/scores.js";
import { segmentsSection } from "./sections/segments.js";
import type { View } from "./sections/view.js";

/** The sections that these facts allow, in the order of the page. */
export async function renderReport(predictor: Predictor, facts: ReportFacts): Promise<string> {
  const { model } = predictor;
  const { rounds }: PredictorOptions = predictor.options;
  const { task, title, curves, data } = facts;
  const shap = data && (await contributionsTo(data, predictor));
  const gains = featureImportance(model, { rounds });
  const gainOf = new Map(gains.map(({ feature, totalGain }) => [feature, totalGain]));
  const reliance = shap?.overall ?? model.schema.features.map(({ name }) => gainOf.get(name) ?? 0);
  const leading = [...reliance.keys()].sort((a, b) => reliance[b] - reliance[a]);

  const { sections, misses } = viewOf(model, facts);
  const quality = [scoresSection(model, facts), ...sections];
  const segments = misses ? [await segmentsSection(misses, leading)] : [];
  const importance = importanceSection(model, gains, shap);
  const drift = facts.drift ? [driftSection(facts.drift)] : [];
  const target = [model.schema.target ?? []].flat().join(", ");
  return page(
    title ?? (target ? `Model of ${target}` : "Model report"),
    description(model, task, predictor.trees),
    [
      opening(
        [gistsOf(quality), [caution(facts)], gistsOf([...importance, ...segments]), gistsOf(drift)],
        facts,
      ),
      ...quality,
      ...segments,
      ...drift,
      ...importance,
      ...(shap ? [...shapSection(shap), ...(await dependenceSection(shap, predictor))] : []),
      ...curvesSection(curves, model.bestRound),
      ...treeSection(model),
      ...settingsSection(model),
    ],
  );
}

function gistsOf(sections: readonly Section[]): Content[] {
  return sections.map(({ gist }) => gist);
}

function viewOf(model: Model, facts: ReportFacts): View {
  const { scored, task } = facts;
  if (!scored) return { sections: [] };
  const { groups } = scored.rows;
  if (groups && model.outputs === 1 && task === "ranking") return rankingView(scored, groups);
  return model.classes ? classesView(model, scored) : numbersView(model, facts, scored);
}
