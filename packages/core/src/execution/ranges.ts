// Ways to cut a job into tasks.

/** Cuts `0…count` into consecutive `[first, end)` ranges of `size`; the last may be shorter. */
export function ranges(count: number, size: number): [first: number, end: number][] {
  const result: [number, number][] = [];
  for (let first = 0; first < count; first += size) {
    result.push([first, Math.min(count, first + size)]);
  }
  return result;
}

/** Cuts `0…count` into at most `parts` non-empty ranges of nearly equal length. */
export function shares(count: number, parts: number): [first: number, end: number][] {
  const length = Math.min(count, parts);
  const result: [number, number][] = [];
  for (let part = 0; part < length; part++) {
    result.push([Math.floor((part * count) / length), Math.floor(((part + 1) * count) / length)]);
  }
  return result;
}

/** The size of equal parts of at most `most`, of which each thread gets as many. */
export function evenPart(count: number, most: number, threads: number): number {
  return Math.ceil(count / (threads * Math.ceil(count / (threads * most))));
}
