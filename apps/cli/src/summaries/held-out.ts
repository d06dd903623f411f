// What fit, cv and tune print of a held-out run.
import type { Finding, FitSummary, Warning } from "@gbt/kit";
import { formatCount, formatScore, plural, printable, printTable } from "../terminal/print.js";
import { withFlagNames } from "../terminal/spelling.js";

type Field = [label: string, value: string];
type HeldOut = Pick<FitSummary, "scores" | "folds" | "split" | "task" | "findings">;

export function taskField({
  task,
  objective,
  reason,
}: Pick<FitSummary, "task" | "objective" | "reason">): Field {
  return [
    "task",
    `${task} (${objective})${reason ? `, because ${reason}; --objective overrides` : ""}`,
  ];
}

export function heldOutField({
  folds,
  split,
  scoredRows,
}: HeldOut & { readonly scoredRows?: number }): Field {
  const rows = scoredRows === undefined ? "the rows" : plural(scoredRows, "row");
  if (split === "valid") return ["held out", `${rows} of --valid`];
  if (split === "column") return ["held out", `${plural(folds, "fold")}, from --fold-column`];
  return ["held out", folds > 1 ? `${folds} ${split} folds` : `${rows} (${split})`];
}

export function listedSettings({ objective: _, ...settings }: FitSummary["settings"]): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name} ${shownSetting(name, value)}`)
    .join(", ");
}

/** --json has every round's rate. */
function shownSetting(name: string, value: unknown): string {
  if (name === "eta" && Array.isArray(value))
    return `by round, from ${value[0]} to ${value.at(-1)}`;
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export function printScores({ scores, folds, task }: HeldOut): void {
  const hasStart = Object.values(scores).some(({ start }) => start !== undefined);
  console.log();
  printTable([
    [
      "",
      "held-out",
      ...(folds > 1 ? ["± over folds"] : []),
      ...(hasStart ? ["starting model"] : []),
      `baseline (${task === "ranking" ? "random order" : "a constant"})`,
    ],
    ...Object.entries(scores)
      .reverse()
      .map(([metric, { score, deviation, start, baseline }]) => [
        metric,
        ...[
          score,
          ...(folds > 1 ? [deviation] : []),
          ...(start === undefined ? [] : [start]),
          baseline,
        ].map((value) => formatScore(value, 4)),
      ]),
  ]);
}

export function printMembers({ members, scores }: FitSummary): void {
  if (!members) return;
  const metric = Object.keys(scores).at(-1);
  console.log();
  printTable([
    ["member", "weight", "rounds", `${metric} alone`, "blend without it"],
    ...members.map(({ name, weight, rounds, alone, without }) => [
      name,
      `${formatScore(100 * weight, 3)}%`,
      String(rounds ?? ""),
      formatScore(alone, 4),
      without === undefined ? "" : formatScore(without, 4),
    ]),
  ]);
}

export function printConfusion(
  { confusion, positiveClass, threshold }: FitSummary,
  classes: readonly unknown[] = [],
): void {
  if (!confusion) return;
  const other = classes.find((label) => label !== positiveClass);
  const count = (weight: number): string =>
    Number.isInteger(weight) ? formatCount(weight) : formatScore(weight, 4);
  console.log();
  printTable([
    [`confusion matrix at ${threshold}`, `predicted ${positiveClass}`, `predicted ${other}`],
    [`is ${positiveClass}`, count(confusion.truePositives), count(confusion.falseNegatives)],
    [`is ${other}`, count(confusion.falsePositives), count(confusion.trueNegatives)],
  ]);
}

export function printFindings({ findings }: { readonly findings: readonly Warning[] }): void {
  if (findings.length > 0) console.log();
  for (const finding of findings) console.log(`- ${printable(withFlagNames(finding))}`);
}

/** With each finding's message as it is printed. */
export function printJson<
  Result extends { readonly findings: readonly Finding[]; readonly suggestion?: Warning },
>(result: Result): void {
  const findings = result.findings.map(({ template, ...rest }) => ({
    ...rest,
    message: withFlagNames({ template }),
  }));
  console.log(
    JSON.stringify({
      ...result,
      findings,
      suggestion: result.suggestion && withFlagNames(result.suggestion),
    }),
  );
}
