import { checkType, GbtError, showOption, taskOf } from "@gbt/core";
import { type Data, DMatrix, gatherRows, SparseTable, tableIfAny } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { Predictor, type PredictorOptions } from "@gbt/predict";
import type { Assessor } from "./assessor.js";
import { type DataFacts, factsOfData, factsOfFolds, factsOfModel } from "./gather.js";
import { renderReport } from "./render.js";

interface ReportOptions extends PredictorOptions {
  readonly title?: string;
  readonly heldOut?: boolean;
}

/** One HTML page that needs no other file, no network and no script. `options` may have the assessor's too. */
export async function writeReport(
  model: Model,
  given: Data | undefined,
  options: ReportOptions,
  assessor: Assessor,
): Promise<string> {
  const ofLabels = { ...assessor.options, heldOut: {} };
  const predictor = new Predictor(model, options, { ...ofLabels, title: {} });
  const data = given && (await gatherRows(given, predictor.signal));
  const { title, heldOut }: ReportOptions = predictor.options;
  const { target, labels } = predictor.options;
  checkType("title", title, "string");
  checkType("heldOut", heldOut, "boolean");
  const labelled =
    data !== undefined && ((target ?? labels) !== undefined || hasLabels(data, model));
  const idle = Object.keys(predictor.options).find((name) => Object.hasOwn(ofLabels, name));
  if (idle && !labelled)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(idle)} has no use without labelled data. Give data, and name its labels with ${showOption("target")}.`,
    );

  const facts = data
    ? await factsOfData(predictor, data, assessor, { labelled, heldOut })
    : factsWithoutData(predictor, assessor);
  const traits = assessor.traitsOf(model);
  return renderReport(predictor, {
    ...facts,
    title,
    task: taskOf(traits),
    intervals: traits.intervals,
  });
}

function factsWithoutData(predictor: Predictor, assessor: Assessor): DataFacts {
  const { model, options } = predictor;
  const outOfFold = assessor.outOfFold(predictor);
  if (!outOfFold) return factsOfModel(model);
  if (typeof options.rounds !== "number") return factsOfFolds(model, outOfFold);
  throw new GbtError(
    "INVALID_PARAMETER",
    `The out-of-fold predictions are those of all the rounds. Leave out ${showOption("rounds")}, or give data.`,
  );
}

/** New rows often have the target's column, with nothing in it yet. */
function hasLabels(data: Data, { schema: { target = [] } }: Model): boolean {
  if (data instanceof DMatrix) return data.labels !== undefined;
  const table = tableIfAny(data);
  if (!table) return false;
  const names = [target].flat();
  if (table instanceof SparseTable) return true;
  if (!names.every((name) => table.has(name))) return false;
  return names.some((name) => {
    const column = table.column(name);
    for (let row = 0; row < table.rows; row++) if (column.text(row) !== null) return true;
    return false;
  });
}
