// The file in which a run saves its rounds, and from which it resumes.
import {
  checkType,
  type Declarations,
  GbtError,
  type Given,
  remark,
  resolveParameters,
  showOption,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { writeAtomically } from "#host";
import { allBytes } from "../bytes/bytes.js";
import { openSource } from "../sources/source.js";

const checkpointParameters = {
  checkpointEvery: {
    type: "integer",
    min: 0,
    default: 10,
    help: "Rounds between checkpoints; with 0, one is saved only on aborting.",
  },
  resume: { type: "boolean", default: false, help: "Go on from the checkpoint, if there is one." },
} as const satisfies Declarations;

/** The options of `checkpointFile`. */
export interface CheckpointOptions extends Given<typeof checkpointParameters> {
  /** The file in which to save the rounds as they are done. */
  readonly checkpoint?: string;
}

/** What the booster's option `checkpoint` takes. */
interface CheckpointFile {
  readonly name: string;
  readonly every: number;
  readonly sparing: boolean;
  load(): Promise<Uint8Array | undefined>;
  save(text: string): Promise<void>;
  saveLines(lines: Iterable<string>): Promise<void>;
}

const CHECKPOINT_START = /^\{"format":"gbt",\s*"version":\d+,\s*"checkpoint":/;

function open(
  options: CheckpointOptions,
  warn: WarningHandler = warnOnConsole,
): CheckpointFile | undefined {
  const { checkpoint: path } = options;
  const { checkpointEvery: every, resume } = resolveParameters(checkpointParameters, {
    ...options,
  });
  checkType("checkpoint", path, "string");
  if (path === undefined) {
    if (!resume && options.checkpointEvery === undefined) return undefined;
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(resume ? "resume" : "checkpointEvery")} needs a file. Name it with ${showOption("checkpoint")}.`,
    );
  }
  return {
    name: path,
    every,
    sparing: options.checkpointEvery === undefined,
    async load() {
      const bytes = await readIfThere(path);
      if (resume && !bytes)
        remark(
          warn,
          "CHECKPOINT",
          `There is no checkpoint at ${path} yet, so training starts from its first round.`,
        );
      if (resume) return bytes;
      if (!bytes?.length) return undefined;
      if (!CHECKPOINT_START.test(new TextDecoder().decode(bytes.subarray(0, 100))))
        throw new GbtError(
          "INVALID_PARAMETER",
          `${path} is not a checkpoint, and would be overwritten. Give ${showOption("checkpoint")} another path.`,
        );
      remark(
        warn,
        "CHECKPOINT",
        `Training starts afresh, although ${path} holds an earlier run's rounds. To go on from those, give ${showOption("resume")}.`,
      );
      return undefined;
    },
    save: (text) => writeAtomically(path, text),
    saveLines: (lines) => writeAtomically(path, lines),
  };
}

/** The checkpoint that the options name, if any, for the booster. `parameters` declares how often it is saved, and whether to resume. */
export const checkpointFile = /* @__PURE__ */ Object.assign(open, {
  parameters: checkpointParameters,
});

/** A file's bytes, gzipped or not; or nothing if there is no such file. */
async function readIfThere(path: string): Promise<Uint8Array | undefined> {
  try {
    return await allBytes((await openSource(path)).chunks);
  } catch (error) {
    if (((error as Error).cause as { code?: string })?.code === "ENOENT") return undefined;
    throw error;
  }
}
