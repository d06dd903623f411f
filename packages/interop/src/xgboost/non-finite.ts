// XGBoost writes `Infinity` and `NaN` in its JSON, which has no such numbers.

const QUOTE = 34;
const BACKSLASH = 92;

/** Each as long as the word, so that an error's position stays true. */
const SPELLINGS = { Infinity: "1e999999", NaN: '"?"' };

/** The same as valid JSON, in which NaN has become text. */
export function withoutNonFinite(text: string): string {
  if (!/Infinity|NaN/.test(text)) return text;
  const parts: string[] = [];
  let copied = 0;
  const marks = /"|Infinity|NaN/g;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    let at = marks.lastIndex;
    if (mark[0] === '"') {
      while (at < text.length && text.charCodeAt(at) !== QUOTE)
        at += text.charCodeAt(at) === BACKSLASH ? 2 : 1;
      marks.lastIndex = at + 1;
      continue;
    }
    parts.push(text.slice(copied, mark.index), SPELLINGS[mark[0] as keyof typeof SPELLINGS]);
    copied = at;
  }
  return parts.join("") + text.slice(copied);
}
