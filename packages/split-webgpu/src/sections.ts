// Divides a tree's features among buffers (sections), and within each among workgroups (slabs).
import { ENTRY_BYTES } from "@gbt/split-core/internal";
import type { BinLayout, BinnedFeature } from "@gbt/split-hist/internal";
import { batchesOf } from "./batches.js";
import { fieldOf } from "./device-bins.js";
import { COLUMN_WORDS, SECTION_WORDS, SLAB_WORDS } from "./shaders/histogram.js";
import { WORD_BYTES } from "./shaders/layout.js";
import type { Limits } from "./shared-device.js";

/** Features with few values fit by the hundred, but are better shared among more workgroups. */
const MAX_SLAB_FEATURES = 32;

/** A run of a histogram's entries that fits in one buffer. Nearly always there is just one. */
export interface Section {
  /** Its place in a histogram. */
  readonly offset: number;
  readonly bytes: number;
  readonly slabCount: number;
  /** The histogram shader's `section` and `columns`. */
  readonly slabs: Uint32Array<ArrayBuffer>;
  readonly columns: Uint32Array<ArrayBuffer>;
}

/** Without missing values, a feature of 256 bins has an entry that no one-byte code reaches. */
const codesOf = ({ bins, codeBytes }: BinnedFeature): number =>
  Math.min(bins + 1, 1 << (8 * codeBytes));

export function sectionsOf(
  layout: BinLayout,
  indices: readonly number[],
  countBits: number,
  { bufferBytes, localEntries }: Limits,
): Section[] {
  // A section spans the unused features among its own.
  const groups = batchesOf(
    inEntryOrder(layout, indices),
    bufferBytes,
    ({ entries, entriesEnd }, i, all) =>
      Math.max(entriesEnd - (all[i - 1]?.entriesEnd ?? entries), COLUMN_WORDS * WORD_BYTES),
  );
  return groups.map((features) =>
    sectionOf(layout, features, features[0].entries, countBits, localEntries),
  );
}

/** For histograms that each fit in a buffer. */
export function wholeSection(
  layout: BinLayout,
  indices: readonly number[],
  countBits: number,
  { localEntries }: Limits,
): Section {
  return sectionOf(layout, inEntryOrder(layout, indices), 0, countBits, localEntries);
}

function inEntryOrder({ features }: BinLayout, indices: readonly number[]): BinnedFeature[] {
  return indices.map((index) => features[index]).sort((a, b) => a.entries - b.entries);
}

function sectionOf(
  layout: BinLayout,
  features: readonly BinnedFeature[],
  offset: number,
  countBits: number,
  localEntries: number,
): Section {
  const parts = batchesOf(features, localEntries, (feature) =>
    Math.max(codesOf(feature), localEntries / MAX_SLAB_FEATURES),
  );
  const slabs = new Uint32Array(SECTION_WORDS + parts.length * SLAB_WORDS);
  const columns = new Uint32Array(features.length * COLUMN_WORDS);
  slabs.set([parts.length, countBits]);
  let column = 0;
  parts.forEach((part, slab) => {
    let inSlab = 0;
    for (const feature of part) {
      const inSection = (feature.entries - offset) / ENTRY_BYTES;
      const { cell, shift, mask } = fieldOf(feature, layout);
      const record = [cell, shift, mask, codesOf(feature), inSlab, inSection];
      columns.set(record, column++ * COLUMN_WORDS);
      inSlab += codesOf(feature);
    }
    slabs.set([column - part.length, part.length, inSlab], SECTION_WORDS + slab * SLAB_WORDS);
  });
  const bytes = features[features.length - 1].entriesEnd - offset;
  return { offset, bytes, slabCount: parts.length, slabs, columns };
}
