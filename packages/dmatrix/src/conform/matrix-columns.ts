// A matrix seen as a table again, for when it must be encoded by another schema.

import type { Feature } from "@gbt/core";
import { type Digits, exactValue } from "../matrices/digits.js";
import { valueReader } from "../matrices/feature-column.js";
import { labelsOf, type MatrixData } from "../matrices/matrix-data.js";
import { MemoryColumn } from "../tables/memory-column.js";

/** A matrix's labels as the user gave them. */
export function labelColumns(data: MatrixData): MemoryColumn[] {
  const labels = labelsOf(data);
  const { classes, target = "labels" } = data.schema;
  const name = String(target);
  if (classes) return [new MemoryColumn(name, (row) => classes[labels[row]])];
  return MemoryColumn.interleaved(name, data.exactLabels ?? labels, data.targets ?? 1);
}

/** One feature of a matrix. */
export class MatrixColumn extends MemoryColumn {
  readonly index: number;
  readonly valueAt: (row: number) => number;
  readonly #feature: Feature;
  readonly #named: boolean;
  readonly #digits?: Digits;

  constructor(data: MatrixData, index: number) {
    const { schema, digits } = data;
    const { name, categories } = schema.features[index];
    const valueAt = valueReader(data, index);
    super(name, categories ? (row) => categories[valueAt(row)] : valueAt);
    this.index = index;
    this.valueAt = valueAt;
    this.#feature = schema.features[index];
    this.#named = schema.named;
    this.#digits = digits?.get(index);
  }

  /**
   * Whether it holds the codes of these categories. As in a single row, a plain number is a code
   * when given by position, and the category itself when given by name.
   */
  holdsCodesOf(categories: readonly string[]): boolean {
    const { categories: own, levels } = this.#feature;
    if (!own) return levels !== undefined || !this.#named;
    return own.length === categories.length && own.every((text, i) => text === categories[i]);
  }

  /** Whether its numbers are those that a numeric feature's trees compare. */
  holdsNumbersOf({ origins, empty }: Feature): boolean {
    const own = this.#feature;
    return !own.categories && String(own.origins) === String(origins) && (!empty || !!own.empty);
  }

  /** The column with all its digits, where the matrix kept them. */
  get exact(): MemoryColumn {
    const digits = this.#digits;
    if (this.#feature.categories) return this;
    return new MemoryColumn(this.name, (row) => exactValue(digits, row, this.valueAt(row)));
  }
}
