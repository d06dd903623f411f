// Divides a tree's features among buffers (sections), and within each among workgroups (slabs).

import type { Limits } from "../device/shared-device.js";
import { COLUMN_WORDS, SECTION_WORDS, SLAB_WORDS } from "../shaders/histogram.js";
import { ENTRY_BYTES, WORD_BYTES } from "../shaders/layout.js";
import { batchesOf } from "./batches.js";
import type { DeviceFeature } from "./device-bins.js";

/** Features with few values fit by the hundred, but are better shared among more workgroups. */
const MAX_SLAB_FEATURES = 32;

/** A run of a histogram's entries that fits in one buffer. Nearly always there is just one. */
export interface Section {
  /** Its place in a histogram, in bytes. */
  readonly offset: number;
  readonly bytes: number;
  readonly slabCount: number;
  /** The histogram shader's `section` and `columns`. */
  readonly slabs: Uint32Array<ArrayBuffer>;
  readonly columns: Uint32Array<ArrayBuffer>;
}

/** Without missing values, a feature of 256 bins has an entry that no one-byte code reaches. */
const codesOf = ({ bins, mask }: DeviceFeature): number => Math.min(bins, mask) + 1;

const endEntryOf = ({ firstEntry, bins }: DeviceFeature): number => firstEntry + bins + 1;

export function sectionsOf(
  features: readonly DeviceFeature[],
  used: readonly number[],
  countBits: number,
  { bufferBytes, localEntries }: Limits,
): Section[] {
  // A section spans the unused features among its own.
  const groups = batchesOf(inEntryOrder(features, used), bufferBytes, (feature, i, all) => {
    const entries = endEntryOf(feature) - (i > 0 ? endEntryOf(all[i - 1]) : feature.firstEntry);
    return Math.max(entries * ENTRY_BYTES, COLUMN_WORDS * WORD_BYTES);
  });
  return groups.map((group) => sectionOf(group, group[0].firstEntry, countBits, localEntries));
}

/** For histograms that each fit in a buffer. */
export function wholeSection(
  features: readonly DeviceFeature[],
  used: readonly number[],
  countBits: number,
  { localEntries }: Limits,
): Section {
  return sectionOf(inEntryOrder(features, used), 0, countBits, localEntries);
}

function inEntryOrder(
  features: readonly DeviceFeature[],
  used: readonly number[],
): DeviceFeature[] {
  return used.map((index) => features[index]).sort((a, b) => a.firstEntry - b.firstEntry);
}

function sectionOf(
  features: readonly DeviceFeature[],
  firstEntry: number,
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
      const inSection = feature.firstEntry - firstEntry;
      const { cell, shift, mask } = feature;
      const record = [cell, shift, mask, codesOf(feature), inSlab, inSection];
      columns.set(record, column++ * COLUMN_WORDS);
      inSlab += codesOf(feature);
    }
    slabs.set([column - part.length, part.length, inSlab], SECTION_WORDS + slab * SLAB_WORDS);
  });
  const offset = firstEntry * ENTRY_BYTES;
  const bytes = endEntryOf(features[features.length - 1]) * ENTRY_BYTES - offset;
  return { offset, bytes, slabCount: parts.length, slabs, columns };
}
