// What a cell's text looks like, for telling rows from the titles and notes around them.
import { MISSING_WORD, quantityOf, readNotation } from "@gbt/model/internal";

/** These stand for a missing value among numbers or dates, and are text elsewhere. */
const MISSING_MARK = /^([?-]|none|nat)$/i;
const CALENDARS = [
  { kind: "date", order: "dmy" },
  { kind: "date", order: "mdy" },
  { kind: "time" },
] as const;
const NOTE =
  /^(#+|\*+|[†‡©]|\/\/)(\s|\p{L}{2}.*\s|$)|^[-=_`]{3,}|^\(\d+ \p{L}+.*\)$|^\d+ (rows?|records?)\b|^end( of .*)?$/iu;
/** A word that starts notes starts names too, so what follows it counts. */
const NOTE_WORD =
  /^((data )?sources?|(foot)?notes?|quelle|fuente|fonte|bron)\s*([:：]|$)|^(exported|generated|printed|created|downloaded|last updated)(\s*:|$| (on|at|by|from|with|\d))|^page \d|^copyright [\d©(]/i;

/** With any thousands separators, and a sign of currency or percent. */
export const numberIn = (cell: string, decimal: "." | ","): number | undefined =>
  quantityOf(cell, decimal)?.value;
export const isNumber = (cell: string): boolean =>
  (numberIn(cell, ".") ?? numberIn(cell, ",")) !== undefined;
export const isValue = (cell: string): boolean =>
  isNumber(cell) || CALENDARS.some((notation) => readNotation(notation, cell) !== undefined);
export const isMissing = (cell: string): boolean =>
  cell === "" || MISSING_WORD.test(cell) || MISSING_MARK.test(cell);

/** Whether it starts as only a note does. */
export const isMarkedNote = (cell: string): boolean => NOTE.test(cell) || NOTE_WORD.test(cell);
/** Whether it reads as a note might: with a label and a colon, or as a sentence. */
export const isProse = (cell: string): boolean =>
  isMarkedNote(cell) || /\p{L}[:：](\s|$)/u.test(cell) || cell.split(/\s+\p{L}/u, 4).length > 3;
