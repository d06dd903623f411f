// Divides a tree's features among buffers (sections), and within each among workgroups (slabs).
import type { TreeGradients } from "@gbt/core";
import { exponentOf } from "@gbt/core/internal";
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
  { gradScale, hessScale }: TreeGradients,
  countsRows: boolean,
  { bufferBytes, localEntries }: Limits,
): Section[] {
  const all = indices.map((index) => layout.features[index]).sort((a, b) => a.entries - b.entries);
  // A section spans the unused features among its own. The other half of a buffer is for tallies.
  const groups = batchesOf(all, bufferBytes / 2, ({ entries, entriesEnd }, i) =>
    Math.max(entriesEnd - (all[i - 1]?.entriesEnd ?? entries), COLUMN_WORDS * WORD_BYTES),
  );
  return groups.map((features) => {
    const offset = features[0].entries;
    const bytes = features[features.length - 1].entriesEnd - offset;
    const parts = batchesOf(features, localEntries, (feature) =>
      Math.max(codesOf(feature), localEntries / MAX_SLAB_FEATURES),
    );
    const slabs = new Uint32Array(SECTION_WORDS + parts.length * SLAB_WORDS);
    const columns = new Uint32Array(features.length * COLUMN_WORDS);
    slabs.set([
      parts.length,
      bytes / ENTRY_BYTES,
      exponentOf(gradScale),
      exponentOf(hessScale),
      +countsRows,
    ]);
    let column = 0;
    parts.forEach((part, slab) => {
      let inSlab = 0;
      for (const feature of part) {
        const inSection = (feature.entries - offset) / ENTRY_BYTES;
        const record = [...fieldOf(feature, layout), codesOf(feature), inSlab, inSection];
        columns.set(record, column++ * COLUMN_WORDS);
        inSlab += codesOf(feature);
      }
      slabs.set([column - part.length, part.length, inSlab], SECTION_WORDS + slab * SLAB_WORDS);
    });
    return { offset, bytes, slabCount: parts.length, slabs, columns };
  });
}
