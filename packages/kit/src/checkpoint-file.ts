import type { CheckpointStore } from "@gbt/booster";
import {
  checkType,
  type Declarations,
  GbtError,
  type Given,
  remark,
  resolveParameters,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { writeAtomically } from "@gbt/io";
import { readIfThere } from "@gbt/io/internal";

export const checkpointParameters = {
  checkpointEvery: {
    type: "integer",
    min: 0,
    default: 10,
    help: "Rounds between checkpoints; with 0, one is saved only on aborting.",
  },
  resume: { type: "boolean", default: false, help: "Go on from the checkpoint, if there is one." },
} as const satisfies Declarations;

export interface CheckpointOptions extends Given<typeof checkpointParameters> {
  /** The file in which to save the rounds as they are done. */
  readonly checkpoint?: string;
}

const CHECKPOINT_START = /^\{"format":"gbt",\s*"version":\d+,\s*"checkpoint":/;

export function checkpointFile(
  options: CheckpointOptions,
  warn: WarningHandler,
): CheckpointStore | undefined {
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
