// What the dialects write alike.

/** An SQL expression. */
export type Sql = string;

export function quoted(text: string, mark: '"' | "'"): Sql {
  return mark + text.replaceAll(mark, mark + mark) + mark;
}

/** Shells and drivers change or stop at NUL and the carriage return, so those come from the function `character`. */
export function textLiteral(text: string, character: string): Sql {
  const parts = text
    .split(/([\0\r]+)/)
    .map((part, i) =>
      i % 2
        ? Array.from(part, (own) => `${character}(${own.charCodeAt(0)})`).join(" || ")
        : quoted(part, "'"),
    );
  return parts.length === 1 ? parts[0] : `(${parts.join(" || ")})`;
}

/** With an exponent, which makes it a float64 in SQLite and DuckDB. */
export function doubleLiteral(value: number): Sql {
  const text = String(value);
  return text.includes("e") ? text : `${text}e0`;
}

export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

/** Each branch is a condition and its result. */
export function caseOf(branches: readonly (readonly [Sql, Sql])[], otherwise: Sql): Sql {
  if (branches.length === 0) return otherwise;
  const whens = branches.map(([test, result]) => `WHEN ${test} THEN ${result}`);
  return `CASE ${whens.join(" ")} ELSE ${otherwise} END`;
}

const BRANCHES = 16;

/** The result for the first of the ascending bounds that the value is below, or the last, in logarithmic time. */
export function search(value: Sql, bounds: readonly Sql[], results: readonly Sql[]): Sql {
  const between = (first: number, end: number): Sql => {
    if (end - first === 1) return results[first];
    const size = Math.ceil((end - first) / BRANCHES);
    const branches: [Sql, Sql][] = [];
    let from = first;
    for (; from + size < end; from += size)
      branches.push([`${value} < ${bounds[from + size - 1]}`, between(from, from + size)]);
    return caseOf(branches, between(from, end));
  };
  return between(0, results.length);
}

/** The nearest number of 24 bits, ties to even, by Veltkamp's splitting. 536870913 is 2²⁹ + 1. */
export function to24Bits(variable: Sql): Sql {
  const scaled = `${variable} * 536870913`;
  return `(${scaled} - (${scaled} - ${variable}))`;
}

/** Whether a date's text has a zone after its time. */
export function hasZone(text: Sql): Sql {
  return ["%:%+%", "%:%-%", "%Z"].map((pattern) => `${text} LIKE '${pattern}'`).join(" OR ");
}
