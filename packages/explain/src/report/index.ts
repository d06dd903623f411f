// Behind its own subpath, because the plotting library takes a while to load. Used by @gbt/kit's `report`.
import { counted } from "@gbt/core/internal";
import { keptRows, type MatrixData, selectedRows } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { needsFloat64, treesIn } from "@gbt/model/internal";
import {
  type Encoded,
  type Request,
  type Results,
  type RowsOptions,
  requestOf,
} from "@gbt/predict/internal";
import type { Curve } from "../plots/curves.js";
import { explainEncoded } from "../shap.js";
import { treeToSvg } from "../tree-views.js";
import { escaped, outputNames, rounded, shortened } from "../wording.js";
import { curvesSection } from "./curves.js";
import { errorsSection, type Traits } from "./errors.js";
import { Contributions, dependenceSection, importanceSection, swarmSection } from "./features.js";
import { page, section, tile } from "./page.js";
import { sampleOf } from "./sample.js";

export type { Curve };

/** SHAP values are computed for at most so many rows, and so many numbers in all. */
const SHAP_ROWS = 500;
const SHAP_VALUES = 1 << 24;
const TREE_DEPTH = 3;
const LONGEST_SETTING = 60;

export interface ReportFacts extends Traits {
  readonly title?: string;
  readonly curves: readonly Curve[];
  /** The rows to explain, as they are plotted and as they are scored, and what to call them. */
  readonly data?: { readonly rows: MatrixData; readonly encoded: Encoded; readonly name: string };
  /** If they have labels: their scores, and the classes or values predicted for the kept ones. */
  readonly scored?: {
    readonly scores: Readonly<Record<string, number>>;
    readonly predictions: Results;
  };
}

/** One HTML page that needs no other file, no network and no script. */
export async function renderReport(
  model: Model,
  facts: ReportFacts,
  options: RowsOptions,
): Promise<string> {
  const { task, title, curves, data, scored } = facts;
  const { schema, classes, objective, trees } = model;
  const used = treesIn(model, options.rounds);
  const request = requestOf(model, options);
  const explicable = trees.every(({ left, cover }) => left[0] < 0 || cover[0] > 0);
  const shap = data && explicable ? await contributionsTo(data, model, request) : undefined;

  const target = [schema.target ?? []].flat().join(", ");
  const kind = classes
    ? `Classification into ${classes.length} classes`
    : task[0].toUpperCase() + task.slice(1);
  const size =
    model.linear && trees.length === 0
      ? "a linear model"
      : `${counted(used, "tree")} from ${counted(trees[used - 1]?.round ?? 0, "round")}`;
  const lead = `${kind} with ${objective.name}: ${size}, on ${counted(schema.features.length, "feature")}.${decisionText(model)}`;
  return page(title ?? (target ? `Model of ${target}` : "Model report"), lead, [
    scoresSection(facts),
    curvesSection(curves, model.bestRound),
    data && scored
      ? errorsSection(
          model,
          facts,
          keptRows(data.rows, needsFloat64(model.rules) ? model.baseMargin : undefined),
          scored.predictions,
        )
      : "",
    importanceSection(model, options.rounds, shap),
    shap ? swarmSection(shap) : "",
    shap ? await dependenceSection(shap, request) : "",
    treeSection(model),
    settingsSection(model),
  ]);
}

function decisionText({ schema: { positiveClass }, threshold }: Model): string {
  if (positiveClass === undefined) return "";
  const from =
    threshold === undefined ? "" : `, and is predicted from a probability of ${threshold}`;
  return ` The positive class is ${positiveClass}${from}.`;
}

async function contributionsTo(
  { rows, encoded }: NonNullable<ReportFacts["data"]>,
  model: Model,
  request: Request,
): Promise<Contributions> {
  const sample = { ...encoded, rows: sampleRows(encoded.rows, model) };
  const values = await explainEncoded(sample, false, request);
  return new Contributions(model, sampleRows(rows, model), sample, values);
}

function sampleRows(data: MatrixData, { outputs, schema }: Model): MatrixData {
  const columns = schema.features.length;
  const usable = [...Array(data.rows).keys()].filter((row) => data.weights?.[row] !== 0);
  const most = Math.max(1, Math.min(SHAP_ROWS, Math.floor(SHAP_VALUES / (outputs * columns))));
  const listed = sampleOf(usable.length, most).map((i) => usable[i]);
  return selectedRows(data, listed);
}

function scoresSection({ data, scored }: ReportFacts): string {
  if (!data)
    return section("Scores", "No data was given, so there are no scores, errors or SHAP values.");
  const rows = `${data.rows.rows.toLocaleString("en")} rows of ${data.name}`;
  if (!scored)
    return section("Scores", `The ${rows} have no labels, so there are no scores or errors.`);
  const tiles = Object.entries(scored.scores).map(([name, score]) => tile(name, rounded(score)));
  return section(
    "Scores",
    `On the ${rows}. If the model was trained on these rows, it will do worse on new ones.`,
    tiles,
    "tiles",
  );
}

function treeSection(model: Model): string {
  const [first] = model.trees;
  if (!first) return "";
  const whose =
    model.outputs > 1 && first.output !== "all" ? `, for ${outputNames(model)[first.output]}` : "";
  const lead = `The top of the first tree${whose}. A leaf's value is added to the margin, and a line is as thick as the cover that follows it.`;
  return section("A tree", lead, [treeToSvg(model, 0, { maxDepth: TREE_DEPTH })], "wide");
}

function settingsSection({ parameters, objective }: Model): string {
  const entries = Object.entries({ ...objective.parameters, ...parameters }).map(
    ([name, value]) =>
      `<dl><dt>${escaped(name)}</dt><dd>${escaped(shortened(String(value), LONGEST_SETTING))}</dd></dl>`,
  );
  return entries.length === 0
    ? ""
    : section("Settings", "As recorded in the model.", entries, "tiles");
}
