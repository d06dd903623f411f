// The scores beside their baseline, and whether they can be believed of new rows.
import type { Model } from "@gbt/model";
import { countText, grouped, numberText, percent } from "../../format/numbers.js";
import type { Folds, ReportFacts, Score, Scored } from "../facts.js";
import { type Content, html, named, sentences } from "../page/markup.js";
import { type Section, section, table } from "../page/page.js";
import { differenceText } from "./numbers/predictions.js";

const MEANINGS: Readonly<Record<string, string>> = {
  rmse: "root mean squared error",
  mae: "mean absolute error",
  mape: "mean error, as a share",
  r2: "share of variance explained",
  logloss: "loss of the probabilities",
  mlogloss: "loss of the probabilities",
  error: "share of rows wrong",
  merror: "share of rows wrong",
  accuracy: "share of rows right",
  precision: "share of flags right",
  recall: "share of the class found",
  f1: "balance of precision and recall",
  auc: "area under the ROC curve",
  ndcg: "quality of the order",
  quantile: "loss of the quantiles",
  coverage: "share of rows at or below it",
};

const DIVISIONS: Readonly<Record<Folds["split"], string>> = {
  plain: "at random",
  stratified: "at random, with the classes in proportion",
  grouped: "with rows that belong together kept together",
  time: "in time, so that the past predicts the future",
  column: "as the column of folds says",
  valid: "by you",
};

/** As remarks, these say that `fit` scored rows which the model, or the one that it started from, had learned from. */
const OVERLAPS: readonly string[] = ["SEEN_ROWS", "REPEATED_ROWS"];

function overlaps({ findings }: ReportFacts): boolean {
  return findings.some(({ code, kind }) => kind === "remark" && OVERLAPS.includes(code));
}

/** What the model and the checks know overrules what the user says. */
function isHeldOut(facts: ReportFacts, { heldOut, seen }: Scored): boolean {
  return Boolean(heldOut) && !seen && !overlaps(facts);
}

const figure = (score: number): string => (Number.isNaN(score) ? "–" : numberText(score, 4));

function aim({ higherIsBetter, bestAt }: Score): string {
  return bestAt === undefined
    ? `${higherIsBetter ? "higher" : "lower"} is better`
    : `best at ${bestAt}`;
}

export function scoresSection(model: Model, facts: ReportFacts): Section {
  const { data, scored, task } = facts;
  if (!data || !scored) {
    const gist = data
      ? `The ${countText(data.rows.rows, "row")} of ${data.name} have no labels, so there are no scores or errors.`
      : "No data was given, so there are no scores, errors or SHAP values.";
    return { ...section("Scores", gist), gist: sentences(gist, recordedScore(facts)) };
  }
  const { scores, heldOut, rows } = scored;
  const hasSpread = typeof heldOut === "object" && heldOut.folds > 1;
  const hasStart = scores.some(({ start }) => start !== undefined);
  const lines = scores.map((own) => {
    const { metric, score, deviation = NaN, baseline, start = NaN } = own;
    const stem = metric.split("@")[0];
    const meaning = Object.hasOwn(MEANINGS, stem) && `${MEANINGS[stem]}; `;
    return [
      html`${metric}<small>${meaning}${aim(own)}</small>`,
      html`<b>${figure(score)}</b>${hasSpread && deviation >= 0 && html`<small>± ${numberText(deviation, 2)}</small>`}`,
      ...(hasStart ? [figure(start)] : []),
      figure(baseline),
    ];
  });
  const lead = sentences(
    provenance(facts, scored, data.name),
    hasSpread && "Each score is the mean over the folds, ± their standard deviation.",
    `The baseline is ${task === "ranking" ? "a random order" : `the best constant prediction${rows.baseMargins ? ", added to the base margins" : ""}`}.`,
    rows.weights && "Rows count by their weights.",
  );
  const heading = isHeldOut(facts, scored) ? "Held\u00a0out" : "Model";
  return {
    ...section(
      "Scores",
      lead,
      table(["Metric", heading, ...(hasStart ? ["Starting model"] : []), "Baseline"], lines),
    ),
    gist: sentences(verdict(facts, scored), headline(model, facts, scored, data.name)),
  };
}

/** For the opening, where the scores may be too kind. */
export function caution(facts: ReportFacts): Content {
  const { scored } = facts;
  if (!scored || isHeldOut(facts, scored)) return undefined;
  if (overlaps(facts))
    return html`<b>The model was trained on some or all of these rows, so it may do worse on new ones.</b>`;
  return sentences(
    scored.heldOut === undefined
      ? "These rows may not have been held out. If the model was trained on them, it will do worse on new ones."
      : html`<b>The model was trained on ${seenText(scored)}these rows, so it will do worse on new ones.</b>`,
    recordedScore(facts),
  );
}

/** "200 of ", or nothing for all. */
function seenText({ seen, rows }: Scored): string {
  if (!seen || seen.rows === rows.rows) return "";
  return `${seen.atLeast ? "at least" : "about"} ${grouped(seen.rows)} of `;
}

function provenance(facts: ReportFacts, scored: Scored, name: string): Content {
  const { heldOut, seen, rows } = scored;
  const which = `${countText(rows.rows, "row")} of ${name}`;
  if (heldOut === undefined)
    return `It is not known whether the ${which} were held out of training.`;
  if (heldOut === false || seen)
    return `Not held out: the model was trained on ${seenText(scored)}the ${which}.`;
  if (overlaps(facts))
    return `Not held out: the model was trained on some or all of the ${which}, as the checks found.`;
  if (heldOut === true || heldOut.split === "valid")
    return `Held out: the model was not trained on the ${which}.`;
  const parts = heldOut.folds > 1 ? `divided into ${heldOut.folds} folds` : "set aside";
  return `Held out: each of ${which} was predicted by a model with the same settings that never saw it. They were ${parts} ${DIVISIONS[heldOut.split]}.`;
}

/** Where the curve that `fit` recorded ends. */
function recordedScore({ curves }: ReportFacts): Content {
  const curve = curves.findLast(({ data }) => data === "held-out");
  const score = curve?.points.at(-1)?.[1];
  return (
    score !== undefined && `In fitting, its held-out ${curve?.metric} ended at ${figure(score)}.`
  );
}

function verdict({ findings }: ReportFacts, { scores }: Scored): Content {
  // Even a constant can be free of bias.
  const main = scores.find(({ bestAt }) => bestAt === undefined);
  const fails =
    findings.some(({ code }) => code === "NO_BETTER_THAN_BASELINE") ||
    (main && (main.higherIsBetter ? main.score <= main.baseline : main.score >= main.baseline));
  return fails && html`<b>This model is no better than its baseline.</b>`;
}

/** By the score that is easiest to understand. */
function headline(model: Model, facts: ReportFacts, scored: Scored, name: string): Content {
  const { task } = facts;
  const { scores, rows, notation } = scored;
  const on = `On ${countText(rows.rows, isHeldOut(facts, scored) ? "held-out row" : "row")} of ${name}`;
  const by = (...metrics: string[]): Score | undefined =>
    scores.find(({ metric, score }) => metrics.includes(metric) && !Number.isNaN(score));
  const blind = (rule: string): string =>
    rows.baseMargins ? "a baseline that ignores the features" : rule;
  // A threshold gives up accuracy on purpose.
  const wrong = model.classes && model.threshold === undefined && by("error", "merror", "accuracy");
  if (wrong) {
    const [own, theirs] = [wrong.score, wrong.baseline].map((share) =>
      percent(wrong.higherIsBetter ? share : 1 - share),
    );
    return `${on}, the model picks the right class ${own} of the time, against ${theirs} for ${blind("always picking the commonest")}.`;
  }
  const error = task === "regression" && model.outputs === 1 && by("mae");
  if (error) {
    const [own, theirs] = [error.score, error.baseline].map((size) =>
      differenceText(notation, size),
    );
    const { target } = model.schema;
    return html`${on}, the model's predictions${typeof target === "string" && html` of ${named(target)}`} are off by ${own} on average, against ${theirs} for ${blind("always predicting the same value")}.`;
  }
  const [main] = scores;
  return (
    main &&
    `${on}, the model's score by ${main.metric} is ${figure(main.score)}, against ${figure(main.baseline)} for ${task === "ranking" ? "a random order" : "a baseline that ignores the features"}; ${aim(main)}.`
  );
}
