// A number that is declared to mean "missing" always does in a feature. Among labels it may be a
// label all the same, as 0 is for those who give it to mark the gaps in sparse features.
import { GbtError, type MissingCode, showColumn, showOption } from "@gbt/core";
import type { Column } from "../tables/table.js";

/** A code is far if it lies this many times the others' span beyond them, and near within this share of it. */
const FAR_SPANS = 2;
const NEAR_SHARE = 0.1;
/** Beside labels that are never negative, a code this low is far, however large they grow. */
const FAR_BELOW_ZERO = -9;
/** Whole numbers that span no more than this are a few classes, which the next number continues. */
const FEW_CLASSES_SPAN = 2;

/** The range of a column's numbers other than the codes, and the codes that it holds. It is plain data. */
export interface Extent {
  readonly range?: readonly [least: number, greatest: number];
  readonly held: readonly number[];
}

export function extentOf(column: Column, rows: number, codes: readonly number[]): Extent {
  let [least, greatest] = [Infinity, -Infinity];
  const held = new Set<number>();
  for (let row = 0; row < rows && codes.length > 0; row++) {
    const value = column.number(row) ?? NaN;
    if (codes.includes(value)) held.add(value);
    else if (Number.isFinite(value))
      [least, greatest] = [Math.min(least, value), Math.max(greatest, value)];
  }
  return { range: least <= greatest ? [least, greatest] : undefined, held: [...held] };
}

export function joinExtents(parts: readonly (Extent | undefined)[]): Extent {
  const ends = parts.flatMap((part) => part?.range ?? []);
  return {
    range: ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : undefined,
    held: [...new Set(parts.flatMap((part) => part?.held ?? []))],
  };
}

function distanceOf(code: number, { range }: Extent): "far" | "near" | "doubtful" {
  if (!range) return code === 0 ? "near" : "far";
  const [least, greatest] = range;
  const span = greatest - least;
  const gap = Math.max(least - code, code - greatest);
  const otherSign = code < 0 && least >= 0;
  if (otherSign && code <= FAR_BELOW_ZERO) return "far";
  // With one other value, the code is the second class.
  if (gap <= 0 || span === 0) return "near";
  if (gap > FAR_SPANS * span) return "far";
  if (code === 0 || (span <= FEW_CLASSES_SPAN && gap <= 1)) return "near";
  return gap <= NEAR_SHARE * span && !otherSign ? "near" : "doubtful";
}

/** For a column of weights or base margins, or of labels to score by: only a code that is far is missing. */
export function farCodes(column: string, codes: readonly number[], extent: Extent): MissingCode[] {
  return codes.map((code) => ({
    column,
    code,
    missing: code !== 0 && distanceOf(code, extent) === "far",
  }));
}

/** For a column of training labels. `stated` is what the user says of them all. */
export function labelCodes(
  column: string,
  codes: readonly number[],
  extent: Extent,
  stated: boolean | undefined,
): MissingCode[] {
  return codes.map((code) => {
    const distance = distanceOf(code, extent);
    if (stated !== undefined || distance !== "doubtful" || !extent.held.includes(code))
      return { column, code, missing: stated ?? distance !== "near" };
    throw new GbtError(
      "INVALID_LABEL",
      `${code} is listed in ${showOption("missing")}, and is among the labels in ${showColumn(column)}, whose others run from ` +
        `${extent.range?.join(" to ")}. It may be a label or a gap: set ${showOption("missingInTarget")} to false or to true.`,
    );
  });
}
