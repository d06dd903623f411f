// Models that read text, with rows that spell their cells in other ways than training did.
import { Model } from "@gbt/model";
import { train } from "./training.js";

const options = {
  rounds: 1,
  learningRate: 1,
  maxDepth: 0,
  maxLeaves: 64,
  growPolicy: "lossguide",
  lambda: 0,
  minChildWeight: 0,
};

/** Of one column, in which each of `cells` and a missing cell have a leaf of their own. */
export async function column(name, cells, others, more = {}) {
  const { types, ...settings } = more;
  const data = [...cells, null].flatMap((x, y) => Array(3).fill({ x, y }));
  const model = await train(data, { ...options, ...settings });
  return { name, model, types, rows: [...others, null].map((x) => ({ x })), outputs: ["margin"] };
}

/** Its splits divide missing values from unseen ones, as another library's do. */
function withUnlisted({ model, ...rest }) {
  return {
    ...rest,
    model: new Model({ ...model, rules: { ...model.rules, unseenCategory: "unlisted" } }),
  };
}

const TOWNS = ["Oslo", "New York", "Ålesund", "café", "ΟΔΟΣ", "İzmir", "Straße", "NA", " Padded"];
const CODES = { categorical: ["x"] };

/** The spellings that ONNX lists. */
export async function usualSpellings() {
  const towns = [
    ...TOWNS,
    "oslo",
    "oSLo",
    " OsLO ",
    "CAFE\u0301",
    "åLESUND",
    "İZMIR",
    "OSLO",
    " Oslo",
    "Oslo ",
    "new york",
    "New york",
    "New\u00a0York",
    "ÅLESUND",
    "cafe\u0301",
    "οδος",
    "Padded",
    "",
    "unknown",
    "na",
    "?",
    "STRASSE",
  ];
  const cases = [
    await column("towns", TOWNS, towns),
    await column("declared words", TOWNS, [...towns, "Unknown", "-1"], {
      missing: ["NA", "Unknown", "oslo", -1],
    }),
    await column(
      "every spelling apart",
      ["a", "A", " a", "b"],
      ["a", "A", " a", "a ", "B", " b"],
      CODES,
    ),
    await column(
      "codes as numbers",
      ["01", "2", "-3", "4.5", "10", "7.0"],
      [1, 2, -3, 4.5, 10, 100, 7, 0, -999],
      { ...CODES, missing: [-999] },
    ),
    await column(
      "codes as text",
      ["01", "2", "10", "v1"],
      ["01", "1", "1.0", "2.0", "10.0", "100", "v1.0"],
      CODES,
    ),
    await column("booleans as categories", ["True", "False"], [true, false], CODES),
    await column("missing codes", [-5, 0, 0.1, 2], [-999, 0.1, 0.1 + 1e-10, 0.11, -5, 2], {
      missing: [-999, 0.1],
    }),
  ];
  return [...cases, ...cases.slice(0, 2).map(withUnlisted)];
}

const series = (make) => Array.from({ length: 20 }, (_, i) => make(i + 1));
const two = (number) => String(number).padStart(2, "0");

/** Those that only SQL reads. */
export async function otherSpellings() {
  const alike = (name, cells, others = [], more?) =>
    column(name, cells, [...cells, ...others], more);
  const days = series((i) => `2024-02-${two(i + 9)}`);
  const instants = series((i) => `2024-02-29T${two(i)}:30:00Z`);
  const clocks = series((i) => `${two(i)}:15`);
  const many = series((i) => series((j) => `Shop ${i}×${j}`)).flat();
  return [
    await column("towns", TOWNS, [
      "oSLo",
      "\t Oslo\u3000",
      "CAFE\u0301",
      "åLESUND",
      "Οδος",
      "İZMIR",
      "straße",
      "New  York",
      " ",
    ]),
    await alike(
      "many categories",
      many,
      many.map((text) => text.toUpperCase()),
      { maxCatToOnehot: 1 },
    ),
    await column(
      "codes with zeros",
      ["01", "2", "10"],
      ["2.000", "10.00", "1.50", "10.", ".0"],
      CODES,
    ),
    await column(
      "numbers as text",
      [0, 1, 2.5, 100],
      [
        "1",
        " 2.5 ",
        "1E2",
        "+1",
        ".5",
        "TRUE",
        "false",
        "",
        "NA",
        "n/a",
        "?",
        "#DIV/0!",
        "\\N",
        "none",
        "x",
      ],
      { missing: ["x"] },
    ),
    await column("booleans", [true, false], [true, false]),
    await column("integers", [16777216, 16777218, 16777220, 0], [16777217, 16777219, 3], {
      types: { x: "bigint" },
    }),
    await alike(
      "dollars",
      series((i) => `$${i},${100 + i}.50`),
      ["-$5", "($1,200)", "5000", "$ 7,000", "$1,234,567"],
    ),
    await alike(
      "euros",
      series((i) => `${i}.${100 + i},5 €`),
      ["12 000,5 €", "3,5", "−4.000 €"],
    ),
    await column(
      "euros in a numeric column",
      series((i) => `${i},5 €`),
      [1.2, 7.5, 12.125],
    ),
    await alike(
      "percentages",
      series((i) => `${i}.1%`),
      ["0", "7 %"],
    ),
    await alike(
      "weights",
      series((i) => `${i} kg`),
      ["7"],
    ),
    await alike("ISO days", days, ["2024/2/15", "2024-02", "2024-03", "NaT"]),
    await alike("ISO instants", instants, [
      "2024-02-29 05:30",
      "2024-02-29 7:30:00.5",
      "2024-02-29T12:30:00+05:00",
      "2024-02-28T23:30:00-09:00",
      "2024-02-29 09:30:00 UTC",
    ]),
    await column(
      "timestamps",
      instants,
      instants.map((text) => text.slice(0, -1)),
      { types: { x: "timestamp" } },
    ),
    await alike(
      "days before months",
      series((i) => `${i + 5}/${1 + (i % 12)}/1999`),
      ["07.03.99", "1/1/01", "1999-06-01", "7/3/1999 10:00"],
    ),
    await alike(
      "months before days",
      series((i) => `${two(1 + (i % 12))}/${i + 5}/2001`),
    ),
    await alike("times", clocks, ["1:15 PM", "12:15 am", "12:15 pm", "03:14:59.5"]),
    await column("times of their own type", clocks, clocks, { types: { x: "time" } }),
    await alike(
      "durations",
      series((i) => `${i} days 02:00:00`),
      ["3 days", "1 day, 23:00:00", "-05:00", "100:00"],
    ),
    await column(
      "intervals",
      series((i) => `${i} days 02:00:00`),
      ["3 days", "7 days 02:00:00", "30:00:00"],
      { types: { x: "interval" } },
    ),
  ];
}
