import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { LAUNCHERS } from "../../../scripts/mpirun.mjs";

test.each(Object.keys(LAUNCHERS))("%s sums and gathers exactly", (family) => {
  const [command, ...flags] = LAUNCHERS[family](3);
  const script = fileURLToPath(new URL("exchange.mjs", import.meta.url));
  const said = execFileSync(command, [...flags, process.execPath, script], {
    encoding: "utf8",
    timeout: 60_000,
  });
  expect(said).toBe("exchanged\n");
});

test("MPI that other code started for a single thread is refused", () => {
  const program = `
    import koffi from "koffi";
    import { withMpi } from "./dist/index.js";
    const library = koffi.load("libmpich.so.12");
    library.func("int MPI_Init_thread(void*, void*, int, void*)")(null, null, 0, new Int32Array(1));
    await withMpi(async () => {}).catch(({ message }) => console.log(message));
    library.func("int MPI_Finalize()")();`;
  const [command, ...flags] = LAUNCHERS.MPICH(1);
  const said = execFileSync(
    command,
    [...flags, process.execPath, "--input-type=module", "-e", program],
    {
      cwd: fileURLToPath(new URL("..", import.meta.url)),
      env: { ...process.env, UCX_MEM_EVENTS: "no" },
      timeout: 60_000,
    },
  );
  expect(String(said)).toContain("grants only MPI_THREAD_SINGLE");
});
