import { readFile } from "node:fs/promises";
import { checkOptions, GbtError, type TrainOptions } from "@gbt/kit";

/** Options of the library that only a program can give. */
const NOT_FOR_FILES =
  /^(valid|labels|signal|collective|resume|checkpoint.*|(init|xgb)_?model|on_?round|on_?warning)$/i;

/** A read from a quiet pipe cannot be given up, and would keep the process alive. Nothing has been written yet. */
function endProcess(): void {
  process.removeAllListeners("SIGTERM").kill(process.pid);
}

/** `flag` is the one that names the file. */
export async function readJsonObject(
  path: string,
  flag: string,
  signal: AbortSignal,
): Promise<object> {
  signal.addEventListener("abort", endProcess);
  const text = await readFile(path, "utf8").catch(({ code }) => {
    throw new GbtError(
      "FILE_ACCESS",
      `Cannot read ${path} (${code}). Check the path given to ${flag}.`,
    );
  });
  signal.removeEventListener("abort", endProcess);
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
export async function readConfig(path: string, signal: AbortSignal): Promise<TrainOptions> {
  const config = await readJsonObject(path, "--config", signal);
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
