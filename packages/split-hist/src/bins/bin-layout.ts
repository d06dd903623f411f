import { type Arena, shares } from "@gbt/core";
import { ENTRY_BYTES } from "@gbt/split-core/internal";
import { type Binning, BYTE_CODES } from "../cuts/cuts.js";
import * as layout from "../layout.js";

export interface BinnedFeature extends Binning {
  /** The address of its record. */
  readonly record: number;
  readonly codeBytes: 1 | 2;
  /** Byte offsets: of its first code in a page and in a copied row; of its entries in a histogram. */
  readonly column: number;
  readonly inRow: number;
  readonly entries: number;
  readonly entriesEnd: number;
}

/** Where each feature's codes lie in a page, and its entries in a histogram: see layout.ts. */
export interface BinLayout {
  /** The address of the feature records. */
  readonly featureRecords: number;
  readonly features: readonly BinnedFeature[];
  /** Feature indices by group, in the order of their cells and of their histogram entries. */
  readonly groups: readonly (readonly number[])[];
  readonly pageRows: number;
  readonly pageBytes: number;
  readonly histogramBytes: number;
  readonly histogramEntries: number;
}

export function layOutBins(
  binnings: readonly Binning[],
  pageRows: number,
  arena: Arena,
): BinLayout {
  const groups = groupFeatures(binnings);
  const records = arena.allocate(Uint32Array, binnings.length * layout.FEATURE_WORDS);
  const features: BinnedFeature[] = Array(binnings.length);
  let histogramBytes = 0;
  groups.forEach((group, groupIndex) => {
    group.forEach((index, lane) => {
      const binning = binnings[index];
      const codeBytes = codeBytesOf(binning);
      const column = groupIndex * pageRows * layout.CELL_BYTES + lane * codeBytes;
      const entries = histogramBytes;
      histogramBytes += (binning.bins + 1) * ENTRY_BYTES;
      const record = records.subarray(index * layout.FEATURE_WORDS);
      record[layout.FEATURE_COLUMN] = column;
      record[layout.FEATURE_CODE_BYTES] = codeBytes;
      record[layout.FEATURE_ENTRIES] = entries;
      record[layout.FEATURE_BINS] = binning.bins;
      record[layout.FEATURE_CATEGORICAL] = binning.cuts ? 0 : 1;
      features[index] = {
        ...binning,
        record: record.byteOffset,
        codeBytes,
        column,
        inRow: groupIndex * layout.CELL_BYTES + lane * codeBytes,
        entries,
        entriesEnd: histogramBytes,
      };
    });
  });

  const pageBytes = groups.length * pageRows * layout.CELL_BYTES;
  return {
    featureRecords: records.byteOffset,
    features,
    groups,
    pageRows,
    pageBytes,
    histogramBytes,
    histogramEntries: histogramBytes / ENTRY_BYTES,
  };
}

/** The size of one output's histogram, before the bins are laid out. */
export function histogramBytesOf(binnings: readonly Binning[]): number {
  return binnings.reduce((sum, { bins }) => sum + (bins + 1) * ENTRY_BYTES, 0);
}

/** Divides a histogram between entries, into at most `count` ranges of bytes. */
export function histogramParts(
  { histogramEntries }: BinLayout,
  count: number,
): [from: number, to: number][] {
  return shares(histogramEntries, count).map(([first, end]) => [
    first * ENTRY_BYTES,
    end * ENTRY_BYTES,
  ]);
}

export function rowBytesOf(binnings: readonly Binning[]): number {
  return groupFeatures(binnings).length * layout.CELL_BYTES;
}

export function codeBytesOf({ bins, hasMissing }: Binning): 1 | 2 {
  return bins + (hasMissing ? 1 : 0) <= BYTE_CODES ? 1 : 2;
}

function groupFeatures(binnings: readonly Binning[]): number[][] {
  const groups: number[][] = [];
  for (const codeBytes of [1, 2]) {
    let group: number[] = [];
    binnings.forEach((binning, index) => {
      if (codeBytesOf(binning) !== codeBytes) return;
      if (group.length === 0) groups.push(group);
      if (group.push(index) * codeBytes === layout.CELL_BYTES) group = [];
    });
  }
  return groups;
}
