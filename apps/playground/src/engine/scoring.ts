// A model with the rows of another file.
import {
  evaluate,
  GbtError,
  loadModel,
  type MetricName,
  type Model,
  type ReadOptions,
  saveModel,
  type Table,
} from "@gbt/kit";
import { type OnWarning, QUIET } from "./outcome.js";
import { type Predicted, predictionsOf } from "./predictions.js";
import { headOf } from "./preview.js";
import { type Score, scoreOf } from "./scores.js";
import { afresh, type Source, tableIn } from "./tables.js";
import { PLAIN, type Writing, writingOf } from "./writing.js";

const SHOWN = { rows: 8, columns: 20 };

export type NewRows = Source<ReadOptions & { readonly missing?: readonly string[] }>;

export interface Pairing {
  readonly model: Model;
  readonly table: Table;
  readonly writing: Writing;
}

export interface Scored {
  readonly rows: number;
  readonly columns: readonly string[];
  /** The first rows' predictions, and their first columns' cells. */
  readonly predicted: readonly Predicted[];
  readonly heads: readonly (readonly string[])[];
  /** If the file has the labels. */
  readonly scores: readonly Score[];
}

/** The table is to be used for all that follows, so that a single row is read as its whole column was. */
export async function pair(
  held: Omit<Pairing, "table">,
  { file, reading: { missing, ...reading } }: NewRows,
  onWarning: OnWarning,
): Promise<Pairing> {
  const model = missing ? loadModel(saveModel(held.model), { missing }) : held.model;
  const table = afresh(await tableIn(file, { ...reading, model, onWarning }));
  return { model, table, writing: held.writing === PLAIN ? writingOf(model, table) : held.writing };
}

export async function scoreRows(
  pairing: Pairing,
  metrics: MetricName[] | undefined,
  onWarning: OnWarning,
): Promise<Scored> {
  const { model, table, writing } = pairing;
  const predicted = await predictionsOf(model, table, writing, onWarning);
  const length = Math.min(table.rows, SHOWN.rows);
  return {
    rows: table.rows,
    columns: table.columns.map(({ name }) => name),
    predicted: Array.from({ length }, (_, row) => predicted(row)),
    heads: table.columns.slice(0, SHOWN.columns).map((column) => headOf(column, length)),
    scores: await scoresOn(pairing, metrics),
  };
}

/** None, if the rows have no labels yet, as new ones seldom do. */
async function scoresOn(
  { model, table, writing }: Pairing,
  metrics?: MetricName[],
): Promise<Score[]> {
  try {
    const scores = await evaluate(model, table, { ...QUIET, metrics });
    return Object.entries(scores).map(([metric, score]) => scoreOf(metric, writing, score));
  } catch (error) {
    if (error instanceof GbtError) return [];
    throw error;
  }
}
