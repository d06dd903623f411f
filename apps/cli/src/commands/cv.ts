import { crossValidate, GbtError, type OutOfFoldPredictions, type Table } from "@gbt/kit";
import type { Command } from "commander";
import { writeResult } from "../files/write-result.js";
import { addHeldOutCommand, type HeldOutFlags, withHeldOutData } from "../flags/held-out.js";
import { BY_HELP } from "../flags/scoring.js";
import { initModelPath } from "../flags/training.js";
import { commaList } from "../flags/values.js";
import { encodeResults, type Results, rowsFormatOf } from "../rows/write.js";
import {
  heldOutField,
  printFindings,
  printJson,
  printScores,
  taskField,
} from "../summaries/held-out.js";
import { positiveFields } from "../summaries/model.js";
import { printSegments } from "../summaries/segments.js";
import { printFields } from "../terminal/print.js";

interface CvFlags extends HeldOutFlags {
  readonly by?: string;
  readonly byFold?: boolean;
  readonly predictions?: string;
  readonly keep?: readonly string[];
}

export function addCv(program: Command, signal: AbortSignal): void {
  addHeldOutCommand(program, "cv", "score exactly the settings given, by cross-validation")
    .option("--by <column>", BY_HELP)
    .option("--by-fold", "print each fold's scores too")
    .option(
      "--predictions <file>",
      "where to write each row's fold and out-of-fold prediction, in any format of predict's",
    )
    .option("--keep <columns>", "input columns to copy before those", commaList)
    .action(
      async (paths: string[], { json, byFold, predictions: out, keep, ...flags }: CvFlags) => {
        if (keep && out === undefined)
          throw new GbtError(
            "INVALID_PARAMETER",
            "--keep has no use without --predictions. Leave it out.",
          );
        const format =
          out === undefined
            ? undefined
            : await rowsFormatOf(
                out,
                [...paths, flags.config, initModelPath(flags)],
                "--predictions",
              );
        const { table, predictions, ...result } = await withHeldOutData(
          paths,
          flags,
          { signal, unit: "round" },
          async (rows, options) => {
            for (const name of keep ?? []) rows.column(name, "to keep");
            return { table: rows, ...(await crossValidate(rows, { ...options, signal })) };
          },
        );
        if (format)
          await writeResult(
            out,
            encodeResults(resultsOf(table, predictions), keep ?? [], format),
            signal,
          );
        if (json) return printJson(result);
        printFields([
          taskField(result),
          ...positiveFields(result),
          heldOutField(result),
          ["rounds", String(result.rounds)],
          ...(out === undefined ? [] : [["saved", out] as const]),
        ]);
        printScores(result);
        if (byFold)
          printSegments(
            "fold",
            result.byFold.map(({ fold, ...own }) => ({ segment: String(fold), ...own })),
          );
        if (flags.by !== undefined) printSegments(flags.by, result.segments ?? []);
        printFindings(result);
      },
    );
}

function resultsOf(table: Table, { fold, columns, values }: OutOfFoldPredictions): Results {
  let name = "fold";
  while (columns.includes(name)) name += "_";
  const numbered = fold.some((own) => typeof own === "number");
  async function* batches(): Results["batches"] {
    yield { batch: table, values, tags: fold.map((own) => (own === null ? null : String(own))) };
  }
  return {
    names: columns,
    batches: batches(),
    tag: { name, type: numbered ? { kind: "integer", bits: 32, signed: true } : { kind: "text" } },
  };
}
