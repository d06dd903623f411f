import { expect, test, vi } from "vitest";

/** withMpi over a library of one process that says this of itself. */
async function over({ version, symbol, level = 1, isMain = 1 }) {
  const answers = {
    MPI_Query_thread: level,
    MPI_Is_thread_main: isMain,
    MPI_Comm_size: 1,
    MPI_Test: 1,
  };
  const library = {
    symbol(name) {
      if (name !== symbol) throw new Error(`Cannot find symbol '${name}'`);
      return {};
    },
    func:
      (name) =>
      (...values) => {
        if (name === "MPI_Get_library_version") values[0].write(version);
        else
          values
            .find(
              (value) =>
                value instanceof Int32Array && value.length === 1 && name !== "MPI_Iallgatherv",
            )
            ?.fill(answers[name] ?? 0);
        return 0;
      },
  };
  vi.resetModules();
  vi.doMock("koffi", () => ({ default: { load: () => library } }));
  const { withMpi } = await import("../src/index.js");
  return withMpi(async ({ size }) => size, { onWarning() {} });
}

const MVAPICH = { version: "MVAPICH Version:\t4.1\nMVAPICH Release date", symbol: "MPIR_Dup_fn" };

test("a library is known by its interface, not by its name", async () => {
  expect(await over(MVAPICH)).toBe(1);
  // As MPICH's library for the standard interface is, whose handles are other numbers.
  await expect(over({ version: "MPICH Version: 4.3", symbol: "" })).rejects.toThrow(
    "MPICH Version: 4.3, whose interface gbt does not know",
  );
});

test("the thread level that it grants must allow this thread's calls", async () => {
  await expect(over({ ...MVAPICH, level: 0 })).rejects.toThrow(
    "MVAPICH Version: 4.1 grants only MPI_THREAD_SINGLE",
  );
  await expect(over({ ...MVAPICH, isMain: 0 })).rejects.toThrow("started by another thread");
  expect(await over({ ...MVAPICH, level: 2, isMain: 0 })).toBe(1);
});
