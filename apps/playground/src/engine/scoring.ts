// A model with the rows of another file.
import {
  type EvaluateOptions,
  evaluate,
  GbtError,
  loadModel,
  type Model,
  type ReadOptions,
  saveModel,
  type Table,
} from "@gbt/kit";
import { type LabelFormat, labelFormatOf, PLAIN } from "./label-format.js";
import { type Notice, noticeOf, type OnWarning } from "./outcome.js";
import { type Predicted, predictionsOf } from "./predictions.js";
import { headOf, isLabelled } from "./preview.js";
import { type Score, scoreOf } from "./scores.js";
import { type Source, tableIn, withOwnNotations } from "./tables.js";

const SHOWN = { rows: 8, columns: 20 };

export interface NewRows extends Source<ReadOptions & { readonly missing?: readonly string[] }> {
  readonly labelling?: Pick<EvaluateOptions, "group" | "dropInvalidRows"> & { target?: string };
}

export interface ModelWithRows {
  readonly model: Model;
  readonly table: Table;
  readonly labelFormat: LabelFormat;
}

export interface Scored {
  readonly rows: number;
  readonly columns: readonly string[];
  /** The first rows' predictions, and their first columns' cells. */
  readonly predicted: readonly Predicted[];
  readonly heads: readonly (readonly string[])[];
  /** If the file has the labels. */
  readonly scores: readonly Score[];
  /** Why it has none although it may have labels, or which rows they leave out. */
  readonly remarks: readonly Notice[];
}

/** The table is to be used for all that follows, so that a single row is read as its whole column was. */
export async function readRowsFor(
  stored: Omit<ModelWithRows, "table">,
  { file, reading: { missing, ...reading } }: NewRows,
  onWarning: OnWarning,
): Promise<ModelWithRows> {
  const model = missing ? loadModel(saveModel(stored.model), { missing }) : stored.model;
  const table = withOwnNotations(await tableIn(file, { ...reading, model, onWarning }));
  return {
    model,
    table,
    labelFormat: stored.labelFormat === PLAIN ? labelFormatOf(model, table) : stored.labelFormat,
  };
}

export async function scoreRows(
  withRows: ModelWithRows,
  options: EvaluateOptions,
  onWarning: OnWarning,
): Promise<Scored> {
  const { model, table, labelFormat } = withRows;
  const predicted = await predictionsOf(model, table, labelFormat, onWarning);
  const length = Math.min(table.rows, SHOWN.rows);
  return {
    rows: table.rows,
    columns: table.columns.map(({ name }) => name),
    predicted: Array.from({ length }, (_, row) => predicted(row)),
    heads: table.columns.slice(0, SHOWN.columns).map((column) => headOf(column, length)),
    ...(await scoresOn(withRows, options)),
  };
}

async function scoresOn(
  withRows: ModelWithRows,
  options: EvaluateOptions,
): Promise<Pick<Scored, "scores" | "remarks">> {
  const { model, table, labelFormat } = withRows;
  const remarks: Notice[] = [];
  try {
    if (options.target === undefined && !mayHaveLabels(withRows)) return { scores: [], remarks };
    const scores = await evaluate(model, table, {
      ...options,
      onWarning: (_, warning) => remarks.push(noticeOf("note", warning)),
    });
    return {
      scores: Object.entries(scores).map(([metric, score]) => scoreOf(metric, labelFormat, score)),
      remarks,
    };
  } catch (error) {
    if (!(error instanceof GbtError)) throw error;
    const template = `The predictions are not compared with labels. ${error.template}`;
    return { scores: [], remarks: [{ ...noticeOf("note", error), template }] };
  }
}

/** New rows seldom have any. Another library's model names no target, which may then be any spare column. */
function mayHaveLabels({ model: { schema }, table }: ModelWithRows): boolean {
  if (isLabelled(table)) return true;
  if (schema.target === undefined) return table.columns.length > schema.features.length;
  return [schema.target].flat().some((name) => {
    if (!table.has(name)) return false;
    const column = table.column(name);
    for (let row = 0; row < table.rows; row++) if (column.text(row) !== null) return true;
    return false;
  });
}
