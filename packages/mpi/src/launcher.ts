// Under another family's launcher, a library may make every process rank 0 of 1, and each would train alone.
import { GbtError } from "@gbt/core";

export type Family = "MPICH" | "Open MPI";

export interface Launcher {
  readonly name: string;
  /** The family whose library is tried first, and whether only that one will do. */
  readonly family: Family;
  readonly strict: boolean;
  /** How many processes it says that it started. */
  readonly size?: number;
}

/** From the variables that launchers set. */
export function launcherOf(env: NodeJS.ProcessEnv): Launcher | undefined {
  const count = (text: string | undefined): number | undefined => (text ? Number(text) : undefined);
  if (env.OMPI_COMM_WORLD_SIZE)
    return {
      name: "Open MPI's mpirun",
      family: "Open MPI",
      strict: true,
      size: count(env.OMPI_COMM_WORLD_SIZE),
    };
  if (env.MPI_LOCALNRANKS)
    return { name: "MPICH's mpirun", family: "MPICH", strict: true, size: count(env.PMI_SIZE) };
  const size = count(env.SLURM_STEP_NUM_TASKS ?? env.PMI_SIZE);
  if (size === undefined && !env.PMIX_RANK) return undefined;
  const name = env.SLURM_STEP_NUM_TASKS ? "srun" : "the launcher";
  return { name, family: env.PMIX_RANK ? "Open MPI" : "MPICH", strict: false, size };
}

/** `size` is the library's own count, once it has started. */
export function checkLauncher(
  launcher: Launcher | undefined,
  { family, version }: { readonly family: Family; readonly version: string },
  size?: number,
): void {
  if (!launcher) return;
  const miscounted = size !== undefined && size !== (launcher.size ?? size);
  if (!miscounted && !(launcher.strict && launcher.family !== family)) return;
  throw new GbtError(
    "UNSUPPORTED",
    `The job was started by ${launcher.name}, which does not match the MPI library, ${version}` +
      `${miscounted ? `: it started ${launcher.size} processes, and the library sees ${size}` : ""}. ` +
      "Use that library's own launcher, or give the launcher's library as GBT_MPI_LIBRARY.",
  );
}
