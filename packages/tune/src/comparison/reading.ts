// Reads the same rows for two models: each by its own schema, but with the same labels.
import { GbtError, remark, showColumn, showOption, type Warning } from "@gbt/core";
import {
  type DMatrix,
  labelsOf,
  type MatrixData,
  SparseTable,
  type Table,
  type TableLike,
} from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { EncodedRows, Predictor } from "@gbt/predict";
import type { LabelOptions } from "../evaluation/options.js";
import { type Finding, findingOf } from "../findings.js";
import { usedRows } from "../rows/columns.js";
import { OLD_AND_NEW } from "./classes.js";
import { mapPair, type Pair } from "./paired.js";

/** Says which model an error is about. */
export function namingModel<Result>(which: 0 | 1, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof GbtError)) throw error;
    throw new GbtError(error.code, `For the ${OLD_AND_NEW[which]} model: ${error.template}`);
  }
}

/** The columns of labels and of groups: those that are given, or else those that either model names. */
export function sharedColumns(
  models: Pair<Model>,
  table: Table | undefined,
  given: LabelOptions,
  independentRows: boolean,
): { columns: LabelOptions; findings: Finding[] } {
  if (!table || table instanceof SparseTable) return { columns: given, findings: [] };
  const agreed = (option: string, names: Pair<readonly string[]>): readonly string[] => {
    const [old, own] = names;
    if (old.length === 0 || own.length === 0 || String(old) === String(own))
      return own.length > 0 ? own : old;
    const [first, second] = mapPair(names, (all) => all.map(showColumn).join(", "));
    throw new GbtError(
      "INVALID_PARAMETER",
      `The old model's ${option} is ${first}, but the new one's is ${second}. If they mean the same, name one with ${showOption(option)}.`,
    );
  };
  const targets = mapPair(models, ({ schema: { target = [] } }) => [target].flat());
  const trained = mapPair(
    models,
    ({ schema, trainedOn = [] }) =>
      schema.group ??
      (independentRows ? undefined : trainedOn.findLast(({ group }) => group)?.group),
  );
  const groups = mapPair(trained, (name) => (name !== undefined && table.has(name) ? [name] : []));
  const columns = {
    ...given,
    target: given.target ?? (given.labels ? undefined : agreed("target", targets)),
    group: given.group ?? agreed("group", groups)[0],
  };
  const lacking =
    columns.group === undefined && !independentRows ? (trained[1] ?? trained[0]) : undefined;
  if (lacking === undefined) return { columns, findings: [] };
  const template =
    `The training rows were grouped by ${showColumn(lacking)}, which this data lacks, so the interval may be too narrow. ` +
    `Name the groups with ${showOption("group")}, or give ${showOption("independentRows")}.`;
  return { columns, findings: [findingOf("remark", "SETTINGS", template)] };
}

/** A warning that only one model gives says which. */
export function encodeBoth(
  predictors: Pair<Predictor>,
  data: DMatrix | TableLike,
  columns: LabelOptions,
): Pair<EncodedRows> {
  const warnings: Pair<Warning[]> = [[], []];
  const encoded = mapPair(predictors, (predictor, which) => {
    const onWarning = (_: string, warning: Warning): unknown => warnings[which].push(warning);
    return namingModel(which, () =>
      predictor.encode(data, { labelled: true, onWarning, ...columns }),
    );
  });
  warnings.forEach((own, which) => {
    for (const { code, template } of own) {
      if (!warnings[1 - which].some((other) => other.template === template))
        remark(
          predictors[which].onWarning,
          code,
          `For the ${OLD_AND_NEW[which]} model: ${template}`,
        );
      else if (which === 0) remark(predictors[which].onWarning, code, template);
    }
  });
  return encoded;
}

/** Those that neither model skips. */
export function sharedRows([old, own]: Pair<MatrixData>): Uint32Array {
  const listed = usedRows(own).filter((row) => old.weights?.[row] !== 0);
  const { targets = 1 } = own;
  const [first, second] = mapPair([old, own], labelsOf);
  for (const row of listed) {
    for (let at = row * targets; at < (row + 1) * targets; at++) {
      if (first[at] === second[at]) continue;
      throw new GbtError(
        "INVALID_LABEL",
        `At ${own.place(row)}, the models read the label differently: ${meaningOf(old, at)} for the old one, and ${meaningOf(own, at)} for the new. Compare models that predict the same thing.`,
      );
    }
  }
  return listed;
}

function meaningOf(rows: MatrixData, at: number): string {
  const label = rows.exactLabels?.[at] ?? labelsOf(rows)[at];
  return rows.schema.classes ? "as a class" : `as the number ${label}`;
}
