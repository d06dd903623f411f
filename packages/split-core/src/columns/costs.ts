/** Rough nanoseconds per unit of work. They decide only how work is divided, never its result. */
export const COST = { sortItem: 25, widenRow: 2, partitionItem: 2, searchItem: 4 };
/** For jobs that write all over one small array, where threads would fight for its cache lines. */
export const ON_ONE_THREAD = 0;
