/** Rough nanoseconds per unit of work. They decide only how work is divided, never its result. */
export const COST = {
  surveyValue: 2,
  sortValue: 25,
  binValue: 8,
  copyCell: 2,
  copyCode: 0.7,
  resetRow: 0.4,
  routeRow: 2,
  gatherRow: 3,
  accumulate: 0.6,
  addEntry: 1,
  searchEntry: 4,
};
