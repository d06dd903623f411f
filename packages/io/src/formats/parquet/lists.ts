// A column of lists has an entry for each item, and one for each list that is null or empty. An entry
// whose repetition level is 0 starts a row, and its definition level tells which of those it is.
import type { CellAt } from "@gbt/dmatrix";
import { LazyCells } from "../lazy-cells.js";
import { type ColumnChunk, cellsOfPage, dataPages } from "./pages.js";
import { readRuns } from "./runs.js";
import type { ParquetType } from "./types.js";

/** An entry's two levels and its index take this much while its page is read. */
const ENTRY_BYTES = 12;

export function listsOfChunk(
  given: ColumnChunk,
  { leaf, empty, defined }: NonNullable<ParquetType["list"]>,
  entries: number,
): CellAt {
  const chunk = { ...given, node: leaf };
  const items = new LazyCells();
  const starts: number[] = [];
  /** By row, its first entry's definition level. */
  const levels: number[] = [];
  for (const { count, parts, dictionary } of dataPages(chunk, entries)) {
    chunk.onExpansion(ENTRY_BYTES * count);
    const own = parts(2);
    const repetitions = readRuns(own.levels[0], 1, count);
    const definitions = readRuns(own.levels[1], 32 - Math.clz32(defined), count);
    for (let at = 0; at < count && starts.length <= chunk.rows; at++) {
      if (repetitions[at] > 0) continue;
      starts.push(items.rows + at);
      levels.push(definitions[at]);
    }
    const itemAt = cellsOfPage(
      own,
      definitions.map((level) => +(level === defined)),
      count,
      dictionary,
      chunk,
    );
    items.append(count, () => itemAt);
  }
  if (starts.length !== chunk.rows || starts[0] !== 0)
    throw new RangeError("its lists do not add up to its rows");
  return (row) => {
    if (levels[row] < empty) return null;
    const first = starts[row];
    const end = levels[row] === empty ? first : (starts[row + 1] ?? entries);
    return Array.from({ length: end - first }, (_, at) => items.at(first + at));
  };
}
