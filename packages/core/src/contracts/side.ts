// Side columns: numbers that go with each row to an objective or a metric, and not to the trees.

/** By name, one number a row. */
export type SideColumns = Readonly<Record<string, Float64Array>>;

/** By name, one row's numbers. */
export type SideValues = Readonly<Record<string, number>>;

export function mapSide(
  side: SideColumns | undefined,
  change: (column: Float64Array) => Float64Array,
): SideColumns | undefined {
  return side && Object.fromEntries(Object.entries(side).map(([name, own]) => [name, change(own)]));
}

/** For calling a `Loss` on a block's rows. Gives one row's values, always in the same object. */
export function sideReader(side: SideColumns = {}): (row: number) => SideValues {
  const [names, columns] = [Object.keys(side), Object.values(side)];
  const values = Object.fromEntries(names.map((name) => [name, NaN]));
  return (row) => {
    for (let k = 0; k < names.length; k++) values[names[k]] = columns[k][row];
    return values;
  };
}
