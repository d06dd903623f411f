// What a file's name says of its contents.
import { basename } from "node:path";
import { GbtError } from "@gbt/kit";

/** Each format's endings, the usual one first. Any other ending, such as .txt or .out, says nothing. */
const ENDINGS = {
  CSV: ["csv"],
  TSV: ["tsv", "tab"],
  JSON: ["json"],
  "JSON Lines": ["jsonl", "ndjson"],
  Parquet: ["parquet", "parq", "pq"],
  Arrow: ["arrow", "feather", "ipc"],
  "an Arrow stream": ["arrows"],
  HTML: ["html", "htm"],
  TypeScript: ["ts", "mts", "cts", "tsx"],
  ONNX: ["onnx"],
  SQL: ["sql"],
  UBJSON: ["ubj", "ubjson"],
  LibSVM: ["svm", "libsvm", "svmlight"],
  "a workbook": ["xlsx", "xlsm", "xlsb", "xls", "ods"],
  "a Python pickle": ["pkl", "pickle", "joblib"],
  "another library's model": ["pmml", "cbm", "pt", "pth", "safetensors", "tflite"],
  "another kind of table": [
    "avro",
    "orc",
    "npy",
    "npz",
    "h5",
    "hdf5",
    "mat",
    "rds",
    "rdata",
    "dta",
    "sav",
    "arff",
    "db",
    "sqlite",
    "sqlite3",
    "duckdb",
  ],
  "another language": ["js", "mjs", "cjs", "py", "xml", "yaml", "yml", "toml", "ini", "md"],
  "a document or a picture": ["pdf", "docx", "svg", "png", "jpg", "jpeg"],
  "compression other than gzip": ["zip", "zst", "bz2", "xz", "lz4", "br", "7z", "tar", "tgz"],
} satisfies Record<string, string[]>;

export type Format = keyof typeof ENDINGS;

/** Their readers start from the end of the file. */
const SEEKING: readonly Format[] = ["Parquet", "Arrow"];

/** The format among `written` that the name asks for, or the first if it asks for none. Refuses any other. */
export function formatOfName<Written extends Format>(
  path: string,
  written: readonly Written[],
  flag = "-o",
): Written {
  const ending = /\.([^.]+)$/.exec(basename(path).toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "";
  const named = (Object.keys(ENDINGS) as Written[]).find((key) => ENDINGS[key].includes(ending));
  if (named === undefined || written.includes(named)) {
    if (!(named && SEEKING.includes(named) && /\.gz$/i.test(path))) return named ?? written[0];
    throw new GbtError(
      "INVALID_PARAMETER",
      `Other programs cannot read ${named} that is gzipped. Give ${flag} a name without .gz.`,
    );
  }
  const endings = written.map((format) => `.${ENDINGS[format][0]}`);
  throw new GbtError(
    "INVALID_PARAMETER",
    `${path} would not be what its name says: .${ending} stands for ${named}. Give ${flag} a name that ends in ` +
      `${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(endings)}.`,
  );
}
