// Trees compare float32 values. Where that would merge a feature's values, they see each value's
// position among the feature's origins instead: i at origin i, and evenly between and beyond.

/** Positions far beyond the origins stop here, within the range of a float32. */
const FARTHEST = 1e30;

export function positionOf(origins: readonly number[], value: number): number {
  let low = 0;
  for (let high = origins.length - 1; low + 1 < high; ) {
    const middle = (low + high) >>> 1;
    if (origins[middle] <= value) low = middle;
    else high = middle;
  }
  const position = low + (value - origins[low]) / (origins[low + 1] - origins[low]);
  return Math.max(-FARTHEST, Math.min(FARTHEST, position));
}

/** The value at a position, as nearly as its float32 tells. */
export function valueAtPosition(origins: readonly number[], position: number): number {
  const low = Math.max(0, Math.min(origins.length - 2, Math.floor(position) || 0));
  return origins[low] + (position - low) * (origins[low + 1] - origins[low]);
}
