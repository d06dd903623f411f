// Finds the columns that could be read as lists or as free text, though the options do not say so.

import { isFreeText, isWorthScoring } from "../inference/free-text.js";
import { holdsLists } from "../inference/lists.js";
import type { TableOptions } from "../inference/options.js";
import type { Column, Table } from "../tables/table.js";

/** Each gives the names of such columns, and looks at the cells only when it is called. */
export interface ContentColumns {
  lists(): string[];
  freeText(): string[];
  /** Free text, and many categories of several words, such as job titles. */
  phrases(): string[];
}

/** Among the features whose type `options` does not state, and that are not `settled` already. */
export function contentColumns(
  table: Table,
  options: TableOptions,
  settled?: ReadonlySet<string>,
): ContentColumns {
  const { features, target, group, weight, baseMargin, side, ignore } = options;
  const { categorical, numeric, text, lists } = options;
  const taken = [
    target,
    group,
    weight,
    baseMargin,
    side,
    ignore,
    categorical,
    numeric,
    text,
    lists,
  ].flat();
  const open = table.columns.filter(
    ({ name }) =>
      !taken.includes(name) && !settled?.has(name) && [features ?? name].flat().includes(name),
  );
  const finder = (test: (column: Column, rows: Table) => boolean) => (): string[] =>
    open.filter((column) => test(column, table)).map(({ name }) => name);
  return {
    lists: finder(holdsLists),
    freeText: finder(isFreeText),
    phrases: finder(isWorthScoring),
  };
}
