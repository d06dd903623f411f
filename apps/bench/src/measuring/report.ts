import type { Settings } from "../data/dataset.js";
import type { Library, Run } from "./measure.js";

export interface Result {
  readonly library: Library;
  readonly version: string;
  /** Medians over the runs. */
  readonly seconds: number;
  readonly extraBytes: number;
  /** The mean over the runs, which differ when each has its own split. */
  readonly loss: number;
  /** This library's figure ÷ gbt's: above 1, gbt is faster, smaller or more accurate. */
  readonly ratios?: { readonly seconds: number; readonly memory: number; readonly loss: number };
  readonly allSeconds: readonly number[];
  /** For gbt: the most milliseconds for which the event loop stood still, in any run. */
  readonly longestPause?: number;
}

export interface Benchmark extends Settings {
  readonly name: string;
  readonly rows: number;
  readonly columns: number;
  readonly metric: "rmse" | "logloss" | "1 − ndcg@10";
  readonly results: readonly Result[];
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(values: readonly number[]): number {
  return values.reduce((product, value) => product * value, 1) ** (1 / values.length);
}

export function summarise(runs: readonly Run[]): Result[] {
  const results = [...new Set(runs.map(({ library }) => library))].map((library): Result => {
    const own = runs.filter((run) => run.library === library);
    const allSeconds = own.map(({ seconds }) => seconds);
    return {
      library,
      version: own[0].version,
      seconds: median(allSeconds),
      extraBytes: median(own.map(({ extraBytes }) => extraBytes)),
      loss: own.reduce((sum, { loss }) => sum + loss, 0) / own.length,
      allSeconds,
      longestPause:
        library === "gbt"
          ? Math.max(...own.map(({ longestPause = 0 }) => longestPause))
          : undefined,
    };
  });
  const gbt = results.find(({ library }) => library === "gbt");
  return results.map((result) => ({
    ...result,
    ratios: gbt && {
      seconds: result.seconds / gbt.seconds,
      memory: result.extraBytes / gbt.extraBytes,
      loss: result.loss / gbt.loss,
    },
  }));
}

/** A Markdown table, aligned to read well in a terminal too. */
export function formatTable({
  name,
  rows,
  columns,
  treeMethod,
  rounds,
  maxDepth,
  maxLeaves,
  threads,
  metric,
  results,
}: Benchmark): string {
  const cells = [
    ["library", "seconds", "÷ gbt", "extra MB", "÷ gbt", metric, "÷ gbt"],
    ...results.map(({ library, version, seconds, extraBytes, loss, ratios }) => [
      `${library} ${version}`,
      seconds.toFixed(2),
      ratios?.seconds.toFixed(2) ?? "",
      (extraBytes / 1e6).toFixed(0),
      ratios?.memory.toFixed(2) ?? "",
      loss.toPrecision(5),
      ratios?.loss.toFixed(4) ?? "",
    ]),
  ];
  const pause = results.find(({ longestPause }) => longestPause)?.longestPause;
  const size = maxLeaves > 0 ? `${maxLeaves} leaves` : `depth ${maxDepth}`;
  return `${name}: ${rows} × ${columns}, ${treeMethod}, ${rounds} rounds, ${size}, ${threads} threads\n\n${aligned(cells)}\n${pause ? `gbt held up the event loop for at most ${pause.toFixed(0)} ms.\n` : ""}`;
}

export function aligned(cells: string[][]): string {
  const widths = cells[0].map((_, column) => Math.max(...cells.map((line) => line[column].length)));
  cells.splice(
    1,
    0,
    widths.map((width, column) => (column === 0 ? "" : ":").padStart(width, "-")),
  );
  const lines = cells.map(
    (line) =>
      `| ${line.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join(" | ")} |`,
  );
  return lines.join("\n");
}
