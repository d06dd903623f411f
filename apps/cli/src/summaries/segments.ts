// Scores by segment, as eval, cv and compare print them.
import type { SegmentedScores } from "@gbt/kit";
import { formatCount, formatScore, printTable } from "../terminal/print.js";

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
      formatCount(rows),
      ...Object.values(scores).map((score) => formatScore(score, 4)),
    ]),
  ]);
}
