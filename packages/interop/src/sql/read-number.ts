// Numbers, dates and times, from columns of their own types or from text. What SQL cannot read stops the query.

import type { Notation } from "@gbt/core";
import { DAY_MILLISECONDS } from "@gbt/model/internal";
import { FLOAT32_OVERFLOW } from "../formulas/arithmetic.js";
import { asciiLower } from "../formulas/spellings.js";
import type { Cell } from "./cell.js";
import { caseOf, type Sql } from "./syntax.js";

/** The model's MISSING_WORD and MISSING_MARK, less Excel's errors; and how DuckDB writes a NaN with a sign. */
export const MISSING_TEXTS = [
  "",
  ..."na n/a nan null #n/a ? . – — - -- none nat <na> n.a. \\n -nan".split(" "),
];
const INFINITIES = ["inf", "infinity"];

/** Each reads a trimmed text in lower case, or gives NULL. */
const READERS: Readonly<
  Record<Notation["kind"], { expected: string; read(cell: Cell, text: Sql): Sql }>
> = {
  number: { expected: "a number within ±3.4e38", read: quantity },
  boolean: { expected: "a boolean", read: quantity },
  date: { expected: "a date, such as 2024-04-07 13:30:00", read: date },
  time: { expected: "a time or a duration, such as 13:30:00", read: hours },
};

export function readNumber(cell: Cell): Sql {
  const { dialect, steps, feature } = cell;
  const { expected, read } = READERS[feature.notation?.kind ?? "number"];
  const words = cell.missing.filter(dialect.canHold);
  const tidy = dialect.lower(cell.trim(cell.text));
  const isExcelError = (text: Sql): Sql => `${text} LIKE '#%!' OR ${text} LIKE '#%?'`;
  const infinities = words.flatMap((word) =>
    Math.abs(Math.fround(+word)) === Infinity
      ? INFINITIES.map((own) => (+word < 0 ? "-" : "") + own)
      : [],
  );
  const given = steps.keep(
    caseOf(words.length > 0 ? [[dialect.among(cell.text, words), "NULL"]] : [], tidy),
  );
  const isMissing = `${dialect.among(given, [...MISSING_TEXTS, ...infinities])} OR ${isExcelError(given)}`;
  const text = steps.keep(caseOf([[isMissing, "NULL"]], given));
  // One variable at a time for each column, so that a wide table stays within the engine's limit.
  const beyond = dialect.number(FLOAT32_OVERFLOW);
  const value = steps.keep(
    `CASE WHEN ${text} IS NOT NULL THEN COALESCE(${read(cell, text)}, ${beyond}) END`,
  );
  return steps.keep(caseOf([[`abs(${value}) >= ${beyond}`, cell.refuse(expected)]], value));
}

/** Where a cell may not be missing. */
export function readRequired(cell: Cell): Sql {
  return cell.steps.keep(`COALESCE(${readNumber(cell)}, ${cell.refuse("a base margin")})`);
}

function quantity(cell: Cell, text: Sql): Sql {
  const { dialect, feature } = cell;
  const { notation } = feature;
  const plain = dialect.parseNumber(text, cell.value);
  const booleans: [Sql, Sql][] = [
    [`${text} = 'true'`, dialect.number(1)],
    [`${text} = 'false'`, dialect.number(0)],
  ];
  if (notation?.kind !== "number") return caseOf(booleans, plain);
  const written: [Sql, Sql] = [
    dialect.isText(cell.value),
    dialect.parseNumber(plainDigits(cell, text, notation)),
  ];
  return caseOf([...(notation.unit ? [] : booleans), written], plain);
}

/** The same number without its unit and the marks between its groups, and with a point. */
function plainDigits(cell: Cell, text: Sql, { decimal, unit }: Notation): Sql {
  const { dialect, steps } = cell;
  const replaced = (from: Sql, pairs: readonly (readonly [string, string])[]): Sql =>
    steps.keep(pairs.reduce((own, [a, b]) => cell.replace(own, a, b), from));
  const units = unit ? [...new Set([asciiLower(unit), unit.toLowerCase()])] : [];
  const spaced = replaced(text, [
    ...units.map((own) => [own, ""] as const),
    ["−", "-"],
    ["\u00a0", " "],
    ["\u202f", " "],
  ]);
  const signed = caseOf(
    [[`trim(${spaced}) LIKE '(%)'`, `'-' || trim(${spaced}, '() ')`]],
    cell.replace(`trim(${spaced})`, "- ", "-"),
  );
  const swaps =
    decimal === ","
      ? ([
          [".", " "],
          [",", "."],
        ] as const)
      : [];
  const grouped = replaced(signed, [...swaps, ["'", ","], ["’", ","], [" ", ","]]);
  // Unless the last group has three digits, the marks stay, and it is no number.
  const digits = caseOf(
    [[`${grouped} || '.' LIKE '%,___.%'`, cell.replace(grouped, ",", "")]],
    grouped,
  );
  if (unit !== "%") return steps.keep(digits);
  // Among percentages, a bare 12 could mean 12% or 1200%.
  const isPercentage = `${dialect.position}(${text}, '%') > 0 OR ltrim(${text}, '0.,') = ''`;
  return steps.keep(`CASE WHEN ${isPercentage} THEN ${digits} || 'e-2' END`);
}

/** The parts of a text before and after the first mark. Without one, all is before. */
function divide({ dialect, steps }: Cell, text: Sql, mark: string): [Sql, Sql] {
  const at = `${dialect.position}(${text} || '${mark}', '${mark}')`;
  return [
    steps.keep(`substr(${text}, 1, ${at} - 1)`),
    steps.keep(`substr(${text}, ${at} + ${mark.length})`),
  ];
}

function date(cell: Cell, text: Sql): Sql {
  const { dialect, steps, feature } = cell;
  const order = feature.notation?.order;
  const [day, clock] = divide(
    cell,
    steps.keep(cell.replace(cell.replace(text, "utc", "z"), "t", " ")),
    " ",
  );
  const [first, rest] = divide(
    cell,
    steps.keep(cell.replace(cell.replace(day, "/", "-"), ".", "-")),
    "-",
  );
  const [second, third] = divide(cell, rest, "-");
  const two = (part: Sql): Sql => caseOf([[`length(${part}) = 1`, `'0' || ${part}`]], part);
  const four = (part: Sql): Sql =>
    caseOf(
      [
        [`length(${part}) <> 2`, part],
        [`${part} < '69'`, `'20' || ${part}`],
      ],
      `'19' || ${part}`,
    );
  const iso = (y: Sql, m: Sql, d: Sql): Sql => `${y} || '-' || ${two(m)} || '-' || ${two(d)}`;
  const [y, m, d] = {
    dmy: [third, second, first],
    mdy: [third, first, second],
    ymd: [first, second, third],
  }[order ?? "ymd"];
  const branches: [Sql, Sql][] = [
    [`${day} LIKE '____-__' AND ${third} = ''`, `${day} || '-01'`],
    [`length(${first}) = 4`, iso(first, second, third)],
  ];
  const time = caseOf([[`${clock} LIKE '_:%'`, `'0' || ${clock}`]], cell.replace(clock, " z", "z"));
  const whole = steps.keep(
    `upper(rtrim(${caseOf(branches, order ? iso(four(y), m, d) : "NULL")} || ' ' || ${time}))`,
  );
  return `CASE WHEN ${whole} LIKE '____-__-__%' THEN ${dialect.parseDate(whole)} / ${dialect.number(DAY_MILLISECONDS)} END`;
}

/** Of "13:30", "1:30:05 pm" or "2 days, 01:00:00". */
function hours(cell: Cell, text: Sql): Sql {
  const { dialect, steps } = cell;
  const [before, after] = divide(cell, text, "day");
  const hasDays = `${text} LIKE '%day%'`;
  const days = steps.keep(caseOf([[hasDays, `trim(${before})`]], "'0'"));
  const clock = steps.keep(
    caseOf([[hasDays, `COALESCE(NULLIF(ltrim(${after}, 's, '), ''), '0:00')`]], text),
  );
  const [hour, rest] = divide(cell, steps.keep(`rtrim(ltrim(${clock}, '+-'), 'apm ')`), ":");
  const [minute, given] = divide(cell, rest, ":");
  const second = steps.keep(`COALESCE(NULLIF(${given}, ''), '0')`);
  const [d, h, m, s] = [days, hour, minute, second].map((part) => dialect.parseNumber(part));
  const half = caseOf(
    [
      [`${clock} LIKE '%pm' AND ${hour} <> '12'`, "12"],
      [`${clock} LIKE '%am' AND ${hour} = '12'`, "-12"],
    ],
    "0",
  );
  const sign = caseOf([[`${clock} LIKE '-%'`, "-1"]], "1");
  return `(${d} * 86400 + ${sign} * ((${h} + ${half}) * 3600 + ${m} * 60 + ${s})) / 3600`;
}
