// Scores by segment, as eval, cv and compare print them.
import type { SegmentedScores } from "@gbt/kit";
import { formatScore, grouped, printTable } from "./terminal.js";

export const BY_HELP =
  "also score the rows of each value of this column; qid for a LibSVM file's queries";

export function segmentName(segment: string | null): string {
  return segment ?? "(missing)";
}

export function printSegments(
  heading: string,
  segments: readonly SegmentedScores["segments"][number][],
): void {
  console.log();
  printTable([
    [heading, "rows", ...Object.keys(segments[0].scores)],
    ...segments.map(({ segment, rows, scores }) => [
      segmentName(segment),
      grouped(rows),
      ...Object.values(scores).map((score) => formatScore(score, 4)),
    ]),
  ]);
}
