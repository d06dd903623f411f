// Gathers a report's facts: from the rows that it is given, or from those that `fit` held out.
import { GbtError, type Warning, type WarningHandler } from "@gbt/core";
import { type Data, tableIfAny } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Predictor } from "@gbt/predict";
import { rowsIn } from "../drift/distribution.js";
import { drift } from "../drift/drift.js";
import type { Curve } from "../plots/curves.js";
import type { Assessor, OutOfFold } from "./assessor.js";
import type { Finding, ReportFacts } from "./facts.js";

export type DataFacts = Omit<ReportFacts, "task" | "intervals" | "title">;

export function factsOfModel({ history, threshold }: Model): DataFacts {
  // `fit` chooses a threshold after the rounds, so of its curves only the last, the loss, still holds.
  const curves = history
    .filter(
      ({ data }, at) => threshold === undefined || data !== "held-out" || at === history.length - 1,
    )
    .map(
      ({ data, metric, scores }): Curve => ({
        data,
        metric,
        points: scores.map((score, round) => [round + 1, score]),
      }),
    );
  return { curves, findings: [], checked: false };
}

export function factsOfFolds(
  model: Model,
  { encoded, scored, findings, source }: OutOfFold,
): DataFacts {
  const isValidation = typeof scored.heldOut === "object" && scored.heldOut.split === "valid";
  const name = isValidation ? "the validation set" : nameOf(source);
  return {
    ...factsOfModel(model),
    data: { rows: encoded.rows, encoded, name },
    scored,
    findings: withoutFolders(findings, source),
    checked: true,
  };
}

/** `heldOut` is what the user says of the rows. */
export async function factsOfData(
  predictor: Predictor,
  data: Data,
  assessor: Assessor,
  { labelled, heldOut }: { readonly labelled: boolean; readonly heldOut?: boolean },
): Promise<DataFacts> {
  const { model, signal } = predictor;
  const warnings: Warning[] = [];
  const onWarning: WarningHandler = (message, warning) => {
    warnings.push(warning);
    predictor.onWarning(message, warning);
  };
  // The rows are read several times, and only the first warns.
  const quiet = predictor.with({ onWarning() {} });
  const labels = { labelled, ...assessor.labelOptions(predictor) };
  const encoded = predictor.encode(data, { ...labels, onWarning });
  // Plots show the values themselves, so these are not recoded.
  const { rows } = encoded.recode ? quiet.encode(data, { ...labels, recode: undefined }) : encoded;
  if (rowsIn(rows) === 0)
    throw new GbtError(
      "INVALID_SHAPE",
      "The data has no rows to report on. Leave it out, or give some.",
    );
  const source = tableIfAny(data)?.source;
  const name = nameOf(source);
  const facts = {
    ...factsOfModel(model),
    data: { rows, encoded, name },
    findings: withoutFolders(warnings, source),
    drift: model.profile && (await drift(model, data, { signal, onWarning: quiet.onWarning })),
  };
  if (!labelled) return facts;

  const { curves, ...scored } = await assessor.assess(quiet, data, encoded, rows);
  return {
    ...facts,
    curves: [...facts.curves, ...curves.map((curve) => ({ ...curve, data: name }))],
    scored: { ...scored, heldOut: heldOut ?? (scored.seen && false) },
  };
}

/** A table's source without its folders, which are no business of the reader's. */
function nameOf(source?: string): string {
  return !source || source === "The table" ? "the data" : (source.split(/[/\\]/).at(-1) as string);
}

function withoutFolders(findings: readonly Finding[], source?: string): Finding[] {
  const path = source?.match(/^.*[/\\].*$/s)?.[0];
  return findings.map(({ code, kind, template }) => ({
    code,
    kind,
    template: path ? template.replaceAll(path, () => nameOf(source)) : template,
  }));
}
