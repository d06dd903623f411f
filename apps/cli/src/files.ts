import { once } from "node:events";
import { access, constants, readFile, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { writeAtomically } from "@gbt/io";
import { checkOptions, GbtError, type TrainOptions } from "@gbt/kit";

/** Options of the library that only a program can give. */
const NOT_FOR_FILES =
  /^(valid|signal|collective|resume|checkpoint.*|(init|xgb)_?model|on_?round|on_?warning)$/i;

/** Refuses, before any work is done, an output that cannot be written or that is one of the inputs. */
export async function checkOutput(
  output: string,
  inputs: readonly (string | undefined)[],
  flag = "-o",
): Promise<void> {
  const [target, ...sources] = await Promise.all(
    [output, ...inputs].map((path) => stat(path ?? "").catch(() => undefined)),
  );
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
  const refuse = (reason: string): never => {
    throw new GbtError(
      "FILE_ACCESS",
      `Cannot write ${output}: ${reason}. Give ${flag} another path.`,
    );
  };
  if (target?.isDirectory() || /[/\\]$/.test(output)) refuse("it is a folder");
  await access(target ? output : dirname(output), constants.W_OK).catch(({ code }) =>
    refuse(
      code === "ENOENT" ? "its folder does not exist" : `the system does not allow it (${code})`,
    ),
  );
}

/** To a file, in one step; or without one, or with "-", to standard output. */
export async function writeResult(
  out: string | undefined,
  parts: Iterable<string> | AsyncIterable<string>,
  signal: AbortSignal,
): Promise<void> {
  if (out !== undefined && out !== "-") return writeAtomically(out, parts, { signal });
  for await (const text of parts)
    if (!process.stdout.write(text)) await once(process.stdout, "drain", { signal });
}

/** `flag` is the one that names the file. */
export async function readJsonObject(path: string, flag: string): Promise<object> {
  const text = await readFile(path, "utf8").catch(({ code }) => {
    throw new GbtError(
      "FILE_ACCESS",
      `Cannot read ${path} (${code}). Check the path given to ${flag}.`,
    );
  });
  const refuse = (problem: string): never => {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${path} must hold JSON such as {"max_depth": 4}, but ${problem}.`,
    );
  };
  let config: unknown;
  try {
    config = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    refuse(`it cannot be parsed: ${(error as Error).message}`);
  }
  if (typeof config !== "object" || config === null || Array.isArray(config))
    return refuse("it is not an object");
  return config;
}

/** A JSON object of training options. */
export async function readConfig(path: string): Promise<TrainOptions> {
  const config = await readJsonObject(path, "--config");
  const misplaced = Object.keys(config).find((name) => NOT_FOR_FILES.test(name));
  if (misplaced)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${path} sets ${misplaced}, which a file cannot. Take it out.`,
    );
  try {
    return checkOptions(config);
  } catch (error) {
    if (!(error instanceof GbtError)) throw error;
    throw new GbtError(error.code, `In ${path}: ${error.message}`);
  }
}
