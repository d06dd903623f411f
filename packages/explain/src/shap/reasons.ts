import {
  type ClassLabel,
  canonicalOptions,
  type Declarations,
  GbtError,
  type Given,
  isSoftmaxLink,
  positiveIndex,
  resolveParameters,
  show,
  showList,
  showOption,
} from "@gbt/core";
import { argmax } from "@gbt/core/internal";
import {
  checkModel,
  type Model,
  outputNames,
  type Row,
  type RowInputs,
  type RowOptions,
  readRow,
  treesIn,
} from "@gbt/model";
import { explainsNegation } from "../format/margins.js";
import { sharesOf } from "./column-shares.js";
import { rowExplainerOf } from "./row-shap.js";

const SETTINGS = {
  count: { type: "integer", min: 1, default: 3, help: "The most reasons to give." },
  direction: {
    type: "choice",
    choices: ["both", "up", "down"],
    default: "both",
    help: "Whether to give only those that raise the prediction, or only those that lower it.",
  },
  strict: { type: "boolean", help: "Refuse a category that training never saw." },
} as const satisfies Declarations;

const OPTIONS = { ...SETTINGS, of: {}, rounds: {}, baseMargin: {} };

/** The options of `topReasons`. */
export interface ReasonOptions
  extends Given<typeof SETTINGS>,
    Pick<RowOptions, "rounds" | "baseMargin"> {
  /** The class, quantile or target to explain. Default: the positive class of two, the likeliest of more, or the middle quantile. */
  readonly of?: ClassLabel;
}

/** One column's part in a row's prediction. */
export interface Reason {
  readonly column: string;
  /** As the row gave it; but a category's text, where a row by position gave its code. */
  readonly value: unknown;
  /** Its SHAP value. */
  readonly contribution: number;
}

/** The columns that move one row's prediction most, largest first. It is synchronous, as `model.predict` is. */
export function topReasons(model: Model, row: Row, options: ReasonOptions = {}): Reason[] {
  checkModel(model);
  const named: ReasonOptions = canonicalOptions(options, OPTIONS);
  const { count, direction, strict } = resolveParameters(SETTINGS, { ...named });
  const { schema, derived } = model;
  const explainer = rowExplainerOf(model);
  const { cells, inputs, values } = readRow(model, row, { strict });
  const { output, sign } = subjectOf(model, row, named);
  const found = explainer.contributions(values, output, treesIn(model, named.rounds));
  const sums = derived ? inColumns(model, inputs, found) : found;
  const sizeOf = (column: number): number =>
    direction === "both"
      ? Math.abs(sums[column])
      : (direction === "up" ? sign : -sign) * sums[column];
  return [...schema.features.keys()]
    .filter((column) => sizeOf(column) > 0)
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .slice(0, count)
    .map((column) => ({
      column: schema.features[column].name,
      value: cells[column],
      contribution: sign * sums[column],
    }));
}

function inColumns(model: Model, inputs: RowInputs, found: Float64Array): Float64Array {
  const sums = new Float64Array(model.schema.features.length);
  for (const [feature, shares] of sharesOf(model)(inputs).entries())
    for (const [column, share] of shares) sums[column] += share * found[feature];
  return sums;
}

/** The margin to explain, and −1 if it speaks against the class that is meant. */
function subjectOf(
  model: Model,
  row: Row,
  { of, rounds, baseMargin }: ReasonOptions,
): { output: number; sign: number } {
  const { outputs, link, classes, schema } = model;
  if (outputs === 1 && of === undefined)
    return { output: 0, sign: explainsNegation(model) ? -1 : 1 };
  const names = classes?.map(String) ?? (outputs > 1 ? outputNames(model) : []);
  const margins = (): Float64Array =>
    Float64Array.from([model.predict(row, { output: "margin", rounds, baseMargin })].flat());
  const usual = (): number => {
    if (isSoftmaxLink(link))
      return outputs === 2 ? positiveIndex(schema) : argmax(margins(), 0, outputs);
    return link === "sorted" ? outputs >> 1 : -1;
  };
  const index = of === undefined ? usual() : names.indexOf(String(of));
  if (index < 0)
    throw new GbtError(
      "INVALID_PARAMETER",
      names.length === 0
        ? `${showOption("of")} has no use with a model of one output. Leave it out.`
        : `${showOption("of")} must say which of ${showList(names)} to explain, but it is ${show(of)}.`,
    );
  if (outputs === 1) return { output: 0, sign: index === 0 ? -1 : 1 };
  if (link !== "sorted") return { output: index, sign: 1 };
  // Where quantiles cross, the prediction for one is another's margin.
  const own = margins();
  return { output: [...own.keys()].sort((a, b) => own[a] - own[b])[index], sign: 1 };
}
