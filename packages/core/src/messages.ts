const LONGEST_QUOTE = 80;
const LONGEST_LIST = 20;

/** A value as it should read in a message: text is quoted, escaped and cut short. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(
      value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value,
    );
  }
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Object.getPrototypeOf(value)?.constructor?.name || "Object";
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

export function showList(values: readonly unknown[]): string {
  const shown = values.slice(0, LONGEST_LIST).map(show).join(", ");
  const more = values.length - LONGEST_LIST;
  return more > 0 ? `${shown} and ${more} more` : shown;
}

/** In whole megabytes, rounded up. */
export function showBytes(bytes: number): string {
  return `${Math.ceil(bytes / 1e6)} MB`;
}

/** "1 row", "2 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** The candidate that `name` most likely misspells, if any is close. Ignores case, `_` and `-`. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const plain = (text: string): string =>
    text.slice(0, LONGEST_QUOTE).toLowerCase().replace(/[-_ ]/g, "");
  const typed = plain(name);
  let nearest: string | undefined;
  let least = Math.floor(typed.length / 3) + 1;
  for (const candidate of candidates) {
    const distance = editDistance(typed, plain(candidate));
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return nearest;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const nearest = nearestName(name, candidates);
  return nearest === undefined ? "" : ` Did you mean ${show(nearest)}?`;
}

/** Insertions, deletions, substitutions and swaps of neighbours each count one. */
function editDistance(a: string, b: string): number {
  const table = Array.from({ length: a.length + 1 }, (_, i) => [i]);
  for (let j = 1; j <= b.length; j++) {
    table[0][j] = j;
    for (let i = 1; i <= a.length; i++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      table[i][j] = Math.min(
        table[i - 1][j] + 1,
        table[i][j - 1] + 1,
        table[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? table[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return table[a.length][b.length];
}
