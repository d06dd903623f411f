// Tells a file's format from its first bytes.
import { GbtError, type WarningHandler } from "@gbt/core";
import { type Chunks, latin1Start, peek, utf8 } from "./bytes.js";
import { asUtf8, decoderFor } from "./encoding.js";
import { uncompressedName } from "./file-names.js";
import { looksLikeLibsvm } from "./libsvm.js";
import { type Format, type ReadOptions, refuseIdleOptions, rememberedBy } from "./options.js";
import { type Opened, openSource, type Source } from "./source.js";

const LIBSVM_NAME = /\.(svm|libsvm|svmlight)$/i;
/** After any lines of comments, or the fence of a Markdown block. */
const JSON_START = /^\s*(?:(?:\/\/|#|```).*[\r\n]\s*)*(\[\s*[[\]{]|\{\s*["}])/;
/** PNG, JPEG, GIF, WebP, TIFF, BMP, and HEIC or AVIF. */
const PICTURE =
  /^(\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.{0,7}[^ -\xff\s]|RIFF.{4}WEBPVP8|II\*\0|MM\0\*|BM.{4}\0{4}|\0{3}.ftyp(hei|mif1|avif))/s;

/** Files that are not text, by their first bytes: a format that is read, or what it is and the remedy. */
const SIGNATURES: readonly (readonly [
  start: string | RegExp,
  found: Format | [what: string, remedy: string],
])[] = [
  ["PAR1\x15", "parquet"],
  ["ARROW1\0", "arrow"],
  ["\xff\xff\xff\xff", "arrow"],
  ["PK\x03\x04", "excel"],
  [
    "\xd0\xcf\x11\xe0",
    [
      "an old (.xls) or password-protected Excel workbook",
      "Save it as .xlsx with no password, or as CSV",
    ],
  ],
  ["7z\xbc\xaf", ["a 7-Zip archive", "Unpack it"]],
  ["Rar!\x1a", ["a RAR archive", "Unpack it"]],
  [/^PARE..\0\0/s, ["encrypted Parquet", "Save it without encryption"]],
  ["SQLite format 3\0", ["an SQLite database", "Export the table as CSV"]],
  [/^ORC(\n[^ -\xff\s]|..\0)/s, ["an ORC file", "Save it as Parquet"]],
  ["Obj\x01", ["an Avro file", "Save it as Parquet"]],
  ["\x89HDF\r\n", ["an HDF5 file", "Save it as Parquet"]],
  [/^\x80[^ -~]\x95/, ["a Python pickle", "Save it as Parquet"]],
  [/^.{8}DUCK.\0/s, ["a DuckDB database", "Copy the table to Parquet"]],
  [/^(<stata_dta>|r[^\0 -\xff\s]{2}\0)/, ["a Stata file", "Save it as Parquet or CSV"]],
  ["FEA1", ["in the first Feather format", "Save it as Arrow (Feather 2) or Parquet"]],
  [PICTURE, ["a picture", "Give a table, such as a CSV file"]],
  [/^%PDF-\d\.\d/, ["a PDF document", "Give a table, such as a CSV file"]],
];

interface Identified {
  readonly opened: Opened;
  readonly format: Format;
  /** For a text format: its contents as UTF-8. */
  readonly text: Chunks;
  close(): Promise<unknown>;
}

export async function identify(
  source: Source,
  options: ReadOptions,
  warn: WarningHandler,
): Promise<Identified> {
  const opened = await openSource(source, options.signal);
  const { name } = opened;
  let text: Awaited<ReturnType<typeof peek>> | undefined;
  const close = async (): Promise<unknown> => {
    await text?.close();
    return opened.close();
  };
  try {
    let format = options.format ?? binaryFormat(opened);
    if (format !== "parquet" && format !== "arrow" && format !== "excel") {
      const remembered = rememberedBy(options);
      const usual = remembered.encoding && decoderFor(remembered.encoding).encoding;
      text = await peek(
        asUtf8(
          opened.chunks,
          name,
          { encoding: options.encoding, usual, schema: options.model?.schema },
          warn,
        ),
      );
      format ??= textFormat(utf8(text.first.subarray(0, 1 << 16)), name, options);
    }
    refuseIdleOptions(options, format, name);
    return { opened, format, text: text?.chunks ?? [], close };
  } catch (error) {
    await close();
    throw error;
  }
}

function binaryFormat({ first, name }: Opened): Format | undefined {
  const start = latin1Start(first);
  const [, found] =
    SIGNATURES.find(([signature]) =>
      typeof signature === "string" ? start.startsWith(signature) : signature.test(start),
    ) ?? [];
  if (typeof found === "object")
    throw new GbtError(
      "UNSUPPORTED",
      `${name} is ${found[0]}, which gbt does not read. ${found[1]}.`,
    );
  return found;
}

function textFormat(start: string, name: string, options: ReadOptions): Format {
  if (JSON_START.test(start)) return "json";
  if (LIBSVM_NAME.test(uncompressedName(name))) return "libsvm";
  // A line of one number or one pair, or of numbers and times with spaces between them, could be either.
  const remembered = rememberedBy(options);
  const expected = options.firstPair ?? options.indexBase ?? options.model?.schema.indexBase;
  if (expected !== undefined && /^[-+.\d:]+\s*([\r\n]|$)/.test(start)) return "libsvm";
  if (remembered.format === "csv" && remembered.headerLine === 0) return "csv";
  return looksLikeLibsvm(start) ? "libsvm" : "csv";
}
