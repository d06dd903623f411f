const LONGEST_QUOTE = 80;
const LONGEST_LIST = 20;

// A template is text in which options and columns are marked, by characters that Unicode keeps for
// a program's own use: an opening mark, the name, and END. So messages are put together as strings,
// and what they list as data is exactly what they name.
const OPTION = "\ufdd0";
const COLUMN = "\ufdd1";
const END = "\ufdd2";
const MARKED = /([\ufdd0\ufdd1])(.*?)\ufdd2/gs;

/** What an error or a warning says. */
export interface Message {
  /** With the options spelled as a program gives them. */
  readonly message: string;
  /** The columns concerned. */
  readonly columns: readonly string[];
  /** The options that would help, by their camelCase names. */
  readonly options: readonly string[];
  /** The message before it is spelled, for `spellMessage`. */
  readonly template: string;
}

/** A message with each option as a front end calls it: a flag, or the label of a control. */
export function spellMessage(
  { template }: Pick<Message, "template">,
  spellOption: (name: string) => string,
): string {
  return template.replace(MARKED, (_, mark, name) => (mark === OPTION ? spellOption : show)(name));
}

export function messageOf(template: string): Message {
  const marked = [...template.matchAll(MARKED)];
  const named = (kind: string): string[] => [
    ...new Set(marked.flatMap(([, mark, name]) => (mark === kind ? [name] : []))),
  ];
  const message = spellMessage({ template }, String);
  return { message, columns: named(COLUMN), options: named(OPTION), template };
}

/** An option, by its camelCase name, for the template of an error or a warning. */
export function showOption(name: string): string {
  return OPTION + name + END;
}

/** A column, likewise. It reads as `show` gives it. */
export function showColumn(name: string): string {
  return COLUMN + name + END;
}

/** Several, with commas, cut short as `showList` does. */
export function showColumns(names: readonly string[]): string {
  return showList(names, showColumn);
}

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

/** Values with commas between them. After twenty, it says how many more there are. */
export function showList<Value>(
  values: readonly Value[],
  showOne: (value: Value) => string = show,
): string {
  const shown = values.slice(0, LONGEST_LIST).map(showOne).join(", ");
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

/** A sentence on the candidate that `name` most likely misspells, if any is close. Ignores case, `_` and `-`. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const plain = (text: string): string =>
    text.slice(0, LONGEST_QUOTE).toLowerCase().replace(/[-_ ]/g, "");
  const typed = plain(name);
  let nearest: string | undefined;
  let least = Math.floor(typed.length / 3) + 1;
  for (const candidate of candidates) {
    const distance = editDistance(typed, plain(candidate));
    if (distance < least) [nearest, least] = [candidate, distance];
  }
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
