import { expect, test } from "vitest";
import { checkLauncher, launcherOf } from "../src/launcher.js";

const MPICH = { family: "MPICH", version: "MPICH Version: 4.0.2" };
const OPEN = { family: "Open MPI", version: "Open MPI v4.1.4" };

test.each([
  [{ OMPI_COMM_WORLD_SIZE: "2", PMIX_RANK: "0" }, OPEN, MPICH],
  [{ MPI_LOCALNRANKS: "2", PMI_SIZE: "2" }, MPICH, OPEN],
])("a family's own launcher takes only its library %#", (env, own, other) => {
  expect(launcherOf(env).family).toBe(own.family);
  checkLauncher(launcherOf(env), own, 2);
  expect(() => checkLauncher(launcherOf(env), other)).toThrow(
    `does not match the MPI library, ${other.version}`,
  );
});

test("srun takes either, if it sees all the tasks", () => {
  const launcher = launcherOf({ SLURM_STEP_NUM_TASKS: "32" });
  for (const library of [MPICH, OPEN]) {
    checkLauncher(launcher, library, 32);
    expect(() => checkLauncher(launcher, library, 1)).toThrow(
      "it started 32 processes, and the library sees 1",
    );
  }
  expect(launcherOf({ SLURM_NTASKS: "32" })).toBeUndefined();
});
