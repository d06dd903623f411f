/** Sizes past which input is refused. docs/data.md lists them for users. */
export const LIMITS = {
  /** Of one feature. Bin codes are 16 bits, and one is kept for missing values. */
  levels: 65_535,
  /** And outputs of a model. */
  classes: 10_000,
  /** Of a table. */
  columns: 1_000_000,
  /** The most entries in one typed array that every supported engine can allocate. */
  cells: 0x7fff_ffff,
  /** The most numbers in a cell that holds a vector. */
  vectorLength: 16_384,
} as const;
