// The library's options that the page has a control for, under the library's own names.

export type Choice = readonly [value: string, label: string];

export type Declaration = { readonly label: string } & (
  | { readonly kind: "check" }
  | { readonly kind: "select"; readonly choices: readonly Choice[] }
  /** A number, or a word in its place; or a list with commas. `hint` shows while it is empty. */
  | { readonly kind: "text" | "number" | "words"; readonly hint: string }
  /** One of the table's columns, or of the target's classes. `none` is the choice of neither. */
  | { readonly kind: "column" | "class"; readonly none?: string }
  /** A list of columns, with a control for each column: a tick for those not in it, or the choice of a type. */
  | { readonly kind: "unticked" | "type" }
);

export type Declarations = Readonly<Record<string, Declaration>>;

const check = (label: string): Declaration => ({ kind: "check", label });
const number = (label: string, hint: string): Declaration => ({ kind: "number", label, hint });
const words = (label: string, hint: string): Declaration => ({ kind: "words", label, hint });
const column = (label: string): Declaration => ({ kind: "column", label, none: "None" });

/** Where nothing is chosen, the library decides. Messages name the values, so the labels do too. */
function select(label: string, choices: readonly Choice[]): Declaration {
  return { kind: "select", label, choices: [["", "As the data shows"], ...choices] };
}

const ENCODINGS = {
  Unicode: ["utf-8", "utf-16le", "utf-16be"],
  "Western European": ["windows-1252", "iso-8859-15", "macintosh"],
  "Central European": ["windows-1250", "iso-8859-2"],
  Cyrillic: ["windows-1251", "koi8-r"],
  Greek: ["windows-1253"],
  Turkish: ["windows-1254"],
  Hebrew: ["windows-1255"],
  Arabic: ["windows-1256"],
  Baltic: ["windows-1257"],
  Vietnamese: ["windows-1258"],
  Thai: ["windows-874"],
  Japanese: ["shift_jis", "euc-jp"],
  Chinese: ["gb18030", "big5"],
  Korean: ["euc-kr"],
};

export const READING: Declarations = {
  delimiter: select("Delimiter", [
    [",", "Comma"],
    [";", "Semicolon"],
    ["tab", "Tab"],
    ["whitespace", "Runs of spaces (whitespace)"],
    ...Array.from("|:~^#", (mark): Choice => [mark, mark]),
  ]),
  decimal: select("Decimal mark", [
    [".", "Point, as in 1,234.5"],
    [",", "Comma, as in 1.234,5"],
  ]),
  dateOrder: select("Date order", [
    ["dmy", "Day first (dmy)"],
    ["mdy", "Month first (mdy)"],
    ["ymd", "Year first (ymd)"],
  ]),
  headerLine: number("Header line", "from 1, or 0 for none"),
  lastLine: number("Last line", "that of the last row"),
  encoding: select(
    "Encoding",
    Object.entries(ENCODINGS).flatMap(([script, names]) =>
      names.map((name): Choice => [name, `${script} (${name})`]),
    ),
  ),
  sheet: { kind: "text", label: "Sheet", hint: "a name, or a number from 1" },
  format: select("Format", [
    ["csv", "Delimited text (csv)"],
    ["excel", "Workbook (excel)"],
    ["json", "JSON"],
    ["parquet", "Parquet"],
    ["arrow", "Arrow"],
    ["libsvm", "LibSVM"],
  ]),
  naValues: words("Words for a missing number", "in place of NA, N/A, NaN, null"),
  firstPair: select("First pair of a LibSVM line", [
    ["weight", "Label and weight"],
    ["feature", "A feature"],
  ]),
  indexBase: number("First LibSVM index", "0 or 1"),
  keepUnnamed: check("Keep unnamed columns"),
  keepEmptyRows: check("Keep empty rows"),
  keepTotals: check("Keep totals and notes"),
  keepUnits: check("Keep the row of units"),
  padShortRows: check("Pad short rows"),
};

export const TRAINING: Declarations = {
  target: { kind: "column", label: "Column to predict" },
  preset: {
    kind: "select",
    label: "Preset",
    choices: [
      ["default", "default: quick and plain"],
      ["best", "best: a slower blend"],
    ],
  },
  positiveClass: { kind: "class", label: "Positive class", none: "1, true, yes, or the rarer" },
  threshold: number("Threshold", "such as 0.3, f1 or accuracy"),
  interval: number("Prediction interval", "such as 0.9"),
  ignore: { kind: "unticked", label: "Learn from" },
  numeric: { kind: "type", label: "Number" },
  categorical: { kind: "type", label: "Category" },
  text: { kind: "type", label: "Free text" },
  lists: { kind: "type", label: "List" },
  objective: select("Kind of target", [
    ["reg:squarederror", "Any number (reg:squarederror)"],
    ["count:poisson", "Counts (count:poisson)"],
    ["binary:logistic", "Two classes (binary:logistic)"],
    ["multi:softprob", "Classes (multi:softprob)"],
    ["rank:ndcg", "Grades within groups (rank:ndcg)"],
  ]),
  missing: words("Words that mean missing", "such as unknown, -999"),
  missingInTarget: select("Missing in the target too", [
    ["true", "Yes (true)"],
    ["false", "No (false)"],
  ]),
  absent: select("Entries that LibSVM leaves out", [
    ["missing", "Are missing"],
    ["zero", "Are zero"],
  ]),
  split: select("Held-out rows", [
    ["plain", "At random (plain)"],
    ["stratified", "At random, by class (stratified)"],
    ["grouped", "By group (grouped)"],
    ["time", "In order of time"],
  ]),
  folds: number("Folds", "such as 5"),
  group: column("Column of groups"),
  time: column("Column of time"),
  gap: number("Gap in time", "days, or the column's unit"),
  weight: column("Column of weights"),
  metrics: words("Metrics", "such as auc, logloss"),
  timeLimit: number("Time limit", "seconds"),
  falsePositiveCost: number("Cost of a false positive", "chooses the threshold"),
  falseNegativeCost: number("Cost of a false negative", "chooses the threshold"),
  calibrate: check("Calibrate the probabilities"),
  dropInvalidRows: check("Drop invalid rows"),
  features: check("Trust the ticked columns"),
};

export const SCORING: Declarations = { ...READING, missing: TRAINING.missing };

/** For the scores on a file. Its predictions do not depend on them. */
export const LABELLING: Declarations = {
  target: { kind: "column", label: "Column of labels", none: "The model's own" },
  group: { kind: "column", label: "Column of groups", none: "The model's own" },
  dropInvalidRows: check("Leave invalid rows out of the scores"),
};

export const OPENING: Declarations = {
  pandasCategorical: words("Columns that were pandas categories", "such as city, store"),
};

export const EXPORTING: Declarations = {
  to: {
    kind: "select",
    label: "Export as",
    choices: [
      ["onnx", "ONNX"],
      ["sql", "SQL"],
      ["ts", "TypeScript"],
      ["xgboost", "XGBoost"],
    ],
  },
  dialect: {
    kind: "select",
    label: "Dialect",
    choices: [
      ["postgres", "PostgreSQL"],
      ["sqlite", "SQLite"],
      ["duckdb", "DuckDB"],
    ],
  },
  table: { kind: "text", label: "Table", hint: "data" },
  output: {
    kind: "select",
    label: "Output",
    choices: [
      ["", "The model's own"],
      ...["class", "probability", "value", "interval"].map((kind): Choice => [kind, kind]),
    ],
  },
  float64: check("Take numbers as float64"),
};

export const TYPES: readonly string[] = Object.keys(TRAINING).filter(
  (option) => TRAINING[option].kind === "type",
);
