// For tests: damages a file in a way that its seed decides.
const TOKENS = [
  ...["-1", "0", "1", "2", "7", "0.5", "99999999999", "1e999", "1e38", "NaN", "-Infinity", "nan"],
  ...["null", "true", '""', '"0"', '"all"', '"__proto__"', "[]", "[[]]", "[null]", "{}", ""],
];

/** `random(index)` gives the seed's numbers from 0 to 1. */
export function mutate(bytes, random) {
  let index = 0;
  const below = (count) => Math.floor(random(index++) * count);
  const any = (list) => list[below(list.length)];
  const text = bytes.toString("latin1");
  const at = below(text.length);
  const splice = (start, length, added) =>
    Buffer.from(text.slice(0, start) + added + text.slice(start + length), "latin1");
  const replace = (pattern, choose) => {
    const found = [...text.matchAll(pattern)];
    const one = any(found);
    return one ? splice(one.index, one[0].length, choose(found)) : bytes.subarray(0, at);
  };
  const kind = below(12);
  if (kind === 0) return bytes.subarray(0, at);
  if (kind === 1) return splice(at, 1 + below(40), "");
  if (kind === 2) return splice(at, 0, text.substr(below(text.length), below(40)));
  if (kind === 3 || text.startsWith("{L"))
    return splice(at, 1, String.fromCharCode(any([0, 1, 127, 255, below(256)])));
  // The rest keep the syntax, so that they reach the checks behind the parser.
  const values = /(?<=:\s*)("[^"]*"|\[[^[\]]*\]|\{[^{}]*\}|[\w.+-]+)|(?<==).*/g;
  if (kind === 4)
    return replace(/"\w+":\s*("[^"]*"|\[[^[\]]*\]|\{[^{}]*\}|[\w.+-]+),|^\w+=.*\n/gm, () => "");
  if (kind === 5) return replace(values, (found) => any(found)[0]);
  if (kind <= 7) return replace(values, () => any(TOKENS));
  return replace(/-?\d[\d.eE+-]*/g, () => any(TOKENS));
}
