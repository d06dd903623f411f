import type { SparseRows } from "@gbt/core";
import { boundsOf, type Column, columnFrom, type Place, Table, type TextStyle } from "./table.js";

export interface SparseContents {
  /** The indices are as the file wrote them, ascending in each row. The values are finite or NaN. */
  readonly entries: Omit<SparseRows, "absent">;
  readonly label: Column;
  readonly weight?: Column;
  readonly group?: Column;
  /** Hidden columns, read from what follows the # of each line. */
  readonly comments?: readonly Column[];
  /** The index of the first feature, if the user said. */
  readonly indexBase?: 0 | 1;
}

/** A LibSVM file. Its `columns` are only what its rows carry: its features stay sparse. */
export class SparseTable extends Table {
  readonly contents: SparseContents;

  constructor(contents: SparseContents, place: Place, source: string, style?: TextStyle) {
    const { entries, label, weight, group, comments = [] } = contents;
    const columns = [label, weight, group, ...comments].filter((column) => column !== undefined);
    super(columns, entries.offsets.length - 1, place, source, style);
    this.contents = contents;
  }

  override restyled(style: TextStyle, source: string): SparseTable {
    return new SparseTable(this.contents, this.place, source, style);
  }

  override slice(start?: number, stop?: number): SparseTable {
    const [first, end] = boundsOf(this.rows, start, stop);
    const {
      entries: { offsets, indices, values },
      label,
      weight,
      group,
      comments,
      indexBase,
    } = this.contents;
    const [from, to] = [offsets[first], offsets[end]];
    const contents = {
      entries: {
        offsets: offsets.subarray(first, end + 1).map((offset) => offset - from),
        indices: indices.subarray(from, to),
        values: values.subarray(from, to),
      },
      label: columnFrom(label, first),
      weight: weight && columnFrom(weight, first),
      group: group && columnFrom(group, first),
      comments: comments?.map((column) => columnFrom(column, first)),
      indexBase,
    };
    return new SparseTable(contents, (row) => this.place(first + row), this.source, this.style);
  }
}
