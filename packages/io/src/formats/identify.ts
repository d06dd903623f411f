// Opens a file, and tells its format from its first bytes.
import { GbtError, type WarningHandler } from "@gbt/core";
import { latin1Start, peek, utf8 } from "../bytes/bytes.js";
import { asUtf8, decoderFor } from "../sources/encoding.js";
import { type Opened, openSource, type Source } from "../sources/source.js";
import type { FileFormat, OpenFile } from "./contract.js";
import { ALL_FORMATS, FORMATS, type ReadOptions, refuseUnusedOptions } from "./formats.js";
import { rememberedBy } from "./options.js";

/** A text format is recognised by this much of the file. */
const RECOGNISED_BYTES = 1 << 16;
/** PNG, JPEG, GIF, WebP, TIFF, BMP, and HEIC or AVIF. */
const PICTURE =
  /^(\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.{0,7}[^ -\xff\s]|RIFF.{4}WEBPVP8|II\*\0|MM\0\*|BM.{4}\0{4}|\0{3}.ftyp(hei|mif1|avif))/s;

/** Files that are not read, by their first bytes: what each is, and the remedy. */
const UNREAD: readonly (readonly [start: string | RegExp, what: string, remedy: string])[] = [
  [
    "\xd0\xcf\x11\xe0",
    "an old (.xls) or password-protected Excel workbook",
    "Save it as .xlsx with no password, or as CSV",
  ],
  ["7z\xbc\xaf", "a 7-Zip archive", "Unpack it"],
  ["Rar!\x1a", "a RAR archive", "Unpack it"],
  [/^PARE..\0\0/s, "encrypted Parquet", "Save it without encryption"],
  ["SQLite format 3\0", "an SQLite database", "Export the table as CSV"],
  [/^ORC(\n[^ -\xff\s]|..\0)/s, "an ORC file", "Save it as Parquet"],
  ["Obj\x01", "an Avro file", "Save it as Parquet"],
  ["\x89HDF\r\n", "an HDF5 file", "Save it as Parquet"],
  [/^\x80[^ -~]\x95/, "a Python pickle", "Save it as Parquet"],
  [/^.{8}DUCK.\0/s, "a DuckDB database", "Copy the table to Parquet"],
  [/^(<stata_dta>|r[^\0 -\xff\s]{2}\0)/, "a Stata file", "Save it as Parquet or CSV"],
  ["FEA1", "in the first Feather format", "Save it as Arrow (Feather 2) or Parquet"],
  [PICTURE, "a picture", "Give a table, such as a CSV file"],
  [/^%PDF-\d\.\d/, "a PDF document", "Give a table, such as a CSV file"],
];

interface Identified extends OpenFile {
  readonly format: FileFormat;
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
    let format = options.format ? FORMATS[options.format] : binaryFormat(opened);
    if (!format?.signatures) {
      const remembered = rememberedBy(options);
      const usual = remembered.encoding && decoderFor(remembered.encoding).encoding;
      const expected = { encoding: options.encoding, usual, schema: options.model?.schema };
      text = await peek(asUtf8(opened.chunks, name, expected, warn));
      format ??= textFormat(utf8(text.first.subarray(0, RECOGNISED_BYTES)), name, options);
    }
    refuseUnusedOptions(options, format, name);
    return { opened, format, text: text?.chunks ?? [], options, warn, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function binaryFormat({ first, name }: Opened): FileFormat | undefined {
  const start = latin1Start(first);
  const matches = (signature: string | RegExp): boolean =>
    typeof signature === "string" ? start.startsWith(signature) : signature.test(start);
  const format = ALL_FORMATS.find(({ signatures }) => signatures?.some(matches));
  const [, what, remedy] = UNREAD.find(([signature]) => matches(signature)) ?? [];
  if (format || !what) return format;
  throw new GbtError("UNSUPPORTED", `${name} is ${what}, which gbt does not read. ${remedy}.`);
}

function textFormat(start: string, name: string, options: ReadOptions): FileFormat {
  return ALL_FORMATS.find((format) => format.recognises?.(start, name, options)) ?? FORMATS.csv;
}
