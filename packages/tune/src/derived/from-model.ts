// Training on from a model where derived features have a part. The starting model's own stay as they
// are, and the new trees do not see them: they were learned from labels that these rows may hold.
import { addedTrees, appendModel, roundsOf, withAddedRounds } from "@gbt/booster/internal";
import { isSoftmaxLink, taskOf } from "@gbt/core";
import {
  conform,
  type DMatrix,
  dataOf,
  labelsOf,
  type MatrixData,
  matrixOf,
  selectedRows,
  withDerived,
} from "@gbt/dmatrix";
import type { DeriveOptions } from "@gbt/features";
import { featuresOf, Model, outputFromMargins } from "@gbt/model";
import { usedRows } from "../rows/columns.js";
import { type Placement, withMarginsOf } from "../rows/margins.js";
import { type Expansion, freshExpansion, withDerivations } from "./expansion.js";

function encodedFor({ schema, rules }: Model, rows: DMatrix): MatrixData {
  return conform(rows, schema, { labelled: true, ...rules, onWarning() {} });
}

/** For more rounds: features of what the starting model leaves unexplained, and its margins for the rows' base margins. */
export async function continuedExpansion(
  data: DMatrix,
  valid: readonly DMatrix[],
  start: Model,
  options: DeriveOptions,
  placement: Placement,
): Promise<Expansion> {
  const all = dataOf(data);
  const used = all.weights?.includes(0) ? selectedRows(all, usedRows(all)) : all;
  const rows = await withMarginsOf(start, used, placement);
  const residuals = residualsOf(start, rows);
  const fresh = await freshExpansion(
    matrixOf(residuals ?? used),
    residuals ? { ...options, classes: 0 } : options,
  );
  const { schema, values } = dataOf(fresh.matrix);
  const sets = new Map<DMatrix, DMatrix>();
  for (const set of valid)
    sets.set(
      set,
      fresh.apply(matrixOf(await withMarginsOf(start, encodedFor(start, set), placement))),
    );
  return {
    matrix: matrixOf({ ...rows, schema, values, typed: undefined }),
    sources: fresh.sources,
    apply: (set) => sets.get(set) as DMatrix,
    initModel: new Model({
      ...start,
      schema,
      derived: undefined,
      linear: undefined,
      bestRound: roundsOf(start),
      trees: [],
    }),
    modelOf: (trained) => withAddedRounds(start, fresh.modelOf(trained)),
    treesIn: (saved) => addedTrees(start, saved),
    finish: (trained) => appendModel(start, fresh.finish(trained)),
  };
}

/** The rows with the errors of the model's predictions for labels, where a label less a prediction means something. */
function residualsOf(model: Model, rows: MatrixData): MatrixData | undefined {
  const { link, outputs, objective } = model;
  if (!["regression", "classification"].includes(taskOf({ ...objective, link }))) return undefined;
  const labels = rows.exactLabels ?? labelsOf(rows);
  const margins = Float64Array.from(rows.exactBaseMargins ?? rows.baseMargins ?? []);
  const byClass = isSoftmaxLink(link);
  const predicted = outputFromMargins(model, byClass ? "probability" : "value", margins);
  const targets = byClass ? outputs : (rows.targets ?? 1);
  // Of several quantiles of one label, the middle one.
  const middle = targets === outputs ? 0 : outputs >> 1;
  const residuals = new Float32Array(rows.rows * targets);
  for (let row = 0, at = 0; row < rows.rows; row++)
    for (let k = 0; k < targets; k++, at++)
      residuals[at] =
        (byClass ? +(labels[row] === k) : labels[at]) - predicted[row * outputs + middle + k];
  return {
    ...rows,
    labels: residuals,
    targets,
    exactLabels: undefined,
    baseMargins: undefined,
    exactBaseMargins: undefined,
  };
}

/** For a refresh: the model's own features. A linear term stays as it is, in the rows' base margins. */
export async function refreshedExpansion(
  data: DMatrix,
  valid: readonly DMatrix[],
  start: Model,
  placement: Placement,
): Promise<Expansion> {
  const { derived = [], linear } = start;
  const sources = featuresOf(start).map(({ columns }) => columns);
  const features = sources.map((_, index) => {
    const { content: _content, length: _length, ...feature } = start.schema.features[index] ?? {};
    return { ...feature, name: start.schema.features[index]?.name ?? `\0${index}` };
  });
  const schema = { ...start.schema, features };
  const sets = new Map<DMatrix, DMatrix>();
  for (const set of [data, ...valid]) {
    const own = set === data ? dataOf(set) : encodedFor(start, set);
    const rows = linear ? await withMarginsOf(start, own, placement, 0) : own;
    sets.set(set, matrixOf({ ...withDerived(rows, derived), schema }));
  }
  const apply = (set: DMatrix): DMatrix => sets.get(set) as DMatrix;
  const modelOf = (trained: Model): Model =>
    new Model({ ...withDerivations(trained, start.schema, derived), linear });
  return {
    matrix: apply(data),
    sources,
    apply,
    initModel: new Model({ ...start, schema, derived: undefined, linear: undefined }),
    modelOf,
    treesIn: ({ trees }) => trees,
    finish: modelOf,
  };
}
