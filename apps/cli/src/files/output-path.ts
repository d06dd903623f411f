// Checks where a result will go, before any work is done.
import { createReadStream, type Stats } from "node:fs";
import { access, constants, mkdtemp, realpath, rmdir, stat } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { listParts } from "@gbt/io";
import { checkOptions, GbtError } from "@gbt/kit";
import { type Format, formatOfName } from "./names.js";

/** A kind of file that gbt writes. */
export interface OutputKind {
  readonly formats: readonly Format[];
}

/** One that is written under a name of gbt's choice if the user gives none. */
export interface NamedKind extends OutputKind {
  readonly name: string;
  readonly what: string;
  /** From the start of a file, whether it is an earlier one of this kind. */
  recognises(start: string): boolean;
}

const START_BYTES = 1 << 20;
const STICKY = 0o1000;

export const MODEL: NamedKind = {
  name: "model.json",
  what: "a gbt model",
  formats: ["JSON"],
  recognises: (start) => /^\uFEFF?\s*\{\s*"format"\s*:\s*"gbt"/.test(start),
};

export const CONFIG: NamedKind = {
  name: "config.json",
  what: "settings that gbt tune saved",
  formats: ["JSON"],
  recognises(start) {
    try {
      const config = JSON.parse(start);
      checkOptions(config);
      return "objective" in config && "rounds" in config;
    } catch {
      return false;
    }
  },
};

export const REPORT: NamedKind = {
  name: "report.html",
  what: "a gbt report",
  formats: ["HTML"],
  recognises: (start) =>
    start.includes(
      `content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">\n<link rel="icon" href="data:,">\n<title>`,
    ),
};

type Inputs = readonly (string | undefined)[];

const found = (path = ""): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** The path that the user gave, or else the kind's own name, which may replace only a file of that kind. */
export async function outputPath(
  given: string | undefined,
  kind: NamedKind,
  inputs: Inputs,
): Promise<string> {
  await checkOutput(given ?? kind.name, kind, inputs);
  if (given !== undefined || (await mayReplace(kind.name, kind))) return given ?? kind.name;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${kind.name} is not ${kind.what}, and would be overwritten. Give -o another path, or -o ${kind.name} to replace it.`,
  );
}

/** For an unfinished result: beside the output, which it must not replace, and clear of others' files. */
export async function partialPath(out: string, kind: NamedKind): Promise<string> {
  const extension = extname(out);
  const stem = out.slice(0, out.length - extension.length);
  for (let copy = 1; ; copy++) {
    const path = `${stem}.partial${copy > 1 ? `-${copy}` : ""}${extension}`;
    if (await mayReplace(path, kind)) return path;
  }
}

async function mayReplace(path: string, { recognises }: NamedKind): Promise<boolean> {
  const file = await found(path);
  if (!file?.isFile() || file.size === 0) return !file?.isDirectory();
  return text(createReadStream(path, { end: START_BYTES })).then(recognises, () => false);
}

/** Refuses an output that cannot be written, that is an input, or whose name says another format. */
export async function checkOutput(
  output: string,
  { formats }: OutputKind,
  inputs: Inputs,
  flag = "-o",
): Promise<void> {
  // A folder that cannot be listed is refused when it is read.
  const parts = await Promise.all(
    inputs.map((path = "") => listParts([path], () => {}).catch(() => [])),
  );
  const paths = [output, ...parts.flat().map(({ path }) => path)];
  const [target, ...sources] = await Promise.all(paths.map((path) => found(path)));
  const isInput =
    target?.isFile() && sources.some((file) => file?.dev === target.dev && file.ino === target.ino);
  if (isInput || output === "" || output === "-") {
    const problem = isInput
      ? `${output} is also an input, and would be overwritten`
      : "must name a file";
    throw new GbtError(
      "INVALID_PARAMETER",
      `The output path ${problem}. Give ${flag} another path.`,
    );
  }
  const problem = await obstacle(output, target);
  if (problem)
    throw new GbtError(
      "FILE_ACCESS",
      `Cannot write ${output}: ${problem}. Give ${flag} another path.`,
    );
  formatOfName(output, formats, flag);
}

async function obstacle(output: string, target?: Stats): Promise<string | undefined> {
  if (target?.isDirectory() || /[/\\]$/.test(output)) return "it is a folder";
  let place = "it";
  try {
    if (target) await access(output, constants.W_OK);
    if (target && !target.isFile()) return undefined;
    // A file is replaced by a new one from the same folder. Only making one shows that it can be done.
    const folder = dirname(target ? await realpath(output) : output);
    place = "a new file in its folder";
    await rmdir(await mkdtemp(join(folder, ".gbt-")));
    const { mode, uid } = await stat(folder);
    const mine = [0, uid, target?.uid].includes(process.geteuid?.() ?? 0);
    return target && mode & STICKY && !mine ? "only its owner may replace it there" : undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT"
      ? "its folder does not exist"
      : `the system does not allow ${place} (${code})`;
  }
}
