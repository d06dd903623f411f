// A lenient look at a file's first records, to learn its layout from. The scanner reads it strictly.

const SAMPLED_RECORDS = 1000;

export interface SampledRecord {
  /** Unquoted and trimmed. */
  readonly cells: readonly string[];
  readonly startsQuoted: boolean;
  /** The lines on which it starts and ends. */
  readonly line: number;
  readonly lastLine: number;
}

/** The records that hold anything, from a line on. Unless `complete`, the text may end within one. */
export function sampleRecords(
  text: string,
  delimiter: string,
  complete: boolean,
  fromLine: number,
): SampledRecord[] {
  const code = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const blanks = `[${[" ", "\t"].filter((blank) => blank !== delimiter).join("")}]*`;
  const field = new RegExp(
    `(?:${blanks}"([^"]*(?:""[^"]*)*)"${blanks}|([^${code}\\r\\n]*))(${code}|\\r\\n|\\r|\\n|$)`,
    "y",
  );
  const breaks = /\r\n|\r|\n/g;
  let line = 1;
  for (; line < fromLine && breaks.test(text); line++) field.lastIndex = breaks.lastIndex;

  const records: SampledRecord[] = [];
  while (line >= fromLine && field.lastIndex < text.length && records.length < SAMPLED_RECORDS) {
    const record = { cells: [] as string[], startsQuoted: false, line, lastLine: line };
    let end = delimiter;
    while (end === delimiter) {
      const [, quoted, plain, ending] = field.exec(text) as RegExpExecArray;
      if (record.cells.length === 0) record.startsQuoted = quoted !== undefined;
      record.cells.push((quoted?.replaceAll('""', '"') ?? plain).trim());
      record.lastLine += quoted?.match(/\r\n|\r|\n/g)?.length ?? 0;
      end = ending;
    }
    line = record.lastLine + 1;
    if ((end !== "" || complete) && record.cells.some(Boolean)) records.push(record);
  }
  return records;
}

/** The commonest number of fields, and how many records have it. The earliest wins a tie. */
export function usualWidth(records: readonly SampledRecord[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const { cells } of records) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  let usual = { width: 0, count: 0 };
  for (const [width, count] of counts) if (count > usual.count) usual = { width, count };
  return usual;
}
