// Loads an MPI library. The standard fixes the functions' names but not their handles, which are
// small integers in MPICH and its kin, and the addresses of symbols in Open MPI.
import { GbtError } from "@gbt/core";
import type { Family } from "./launcher.js";

type Handle = number | bigint;
type Call = (...values: unknown[]) => number;

export interface Library {
  readonly family: Family;
  /** The first line of what it says of itself. */
  readonly version: string;
  readonly handles: Readonly<Record<"world" | "int64" | "byte" | "sum" | "inPlace", Handle>>;
  readonly calls: Readonly<Record<keyof typeof SIGNATURES, Call>>;
}

const FILES: Readonly<Record<Family, readonly string[]>> = {
  MPICH: ["libmpich.so.12", "libmpi.so.12", "libmpi.so.0", "libmpi.12.dylib"],
  "Open MPI": ["libmpi.so.40", "libmpi.40.dylib"],
};
/** A symbol that each interface obliges a library to export, whatever its vendor calls the library. */
const FAMILY_SYMBOLS: Readonly<Record<Family, string>> = {
  MPICH: "MPIR_Dup_fn",
  "Open MPI": "ompi_mpi_comm_world",
};
const MPICH_HANDLES = {
  world: 0x44000000,
  int64: 0x4c00083a,
  byte: 0x4c00010d,
  sum: 0x58000003,
  inPlace: -1,
};
/** MPICH's MPI_MAX_LIBRARY_VERSION_STRING, the longer of the two. */
const VERSION_BYTES = 8192;

/** H is a handle, and P a pointer. */
const SIGNATURES = {
  Init_thread: ["P", "P", "int", "P"],
  Initialized: ["P"],
  Query_thread: ["P"],
  Is_thread_main: ["P"],
  Finalize: [],
  Comm_rank: ["H", "P"],
  Comm_size: ["H", "P"],
  Iallreduce: ["intptr_t", "P", "int", "H", "H", "H", "P"],
  Iallgatherv: ["intptr_t", "int", "H", "P", "P", "P", "H", "H", "P"],
  Test: ["P", "P", "P"],
};

/** A native addon cannot be bundled, so bundlers are not shown its name. */
const importUnbundled = (name: "koffi"): Promise<typeof import("koffi")> =>
  import(/* webpackIgnore: true */ /* @vite-ignore */ name);

/** `file` if it is given; otherwise the first that is installed, trying one family before the other. */
export async function loadLibrary(file: string | undefined, preferred: Family): Promise<Library> {
  const koffi = await importUnbundled("koffi").then(
    (module) => module.default,
    (cause) => {
      throw new GbtError(
        "MISSING_PACKAGE",
        "MPI needs the package koffi, which could not be loaded. Install it.",
        { cause },
      );
    },
  );
  const files = file ? [file] : [...new Set([...FILES[preferred], ...Object.values(FILES).flat()])];
  let cause: unknown;
  for (const name of files) {
    try {
      // Open MPI's plug-ins look for its symbols among the process's own.
      const library = koffi.load(name, { global: true });
      const text = Buffer.alloc(VERSION_BYTES);
      library.func("MPI_Get_library_version", "int", ["void*", "void*"])(text, new Int32Array(1));
      const version = text
        .toString()
        .split(/[\n\0,]/)[0]
        .replace(/\s+/g, " ");
      const has = (symbol: string): boolean => {
        try {
          return Boolean(library.symbol(symbol, "void*"));
        } catch {
          return false;
        }
      };
      const family = (Object.keys(FAMILY_SYMBOLS) as Family[]).find((one) =>
        has(FAMILY_SYMBOLS[one]),
      );
      if (!family)
        throw new GbtError(
          "UNSUPPORTED",
          `${name} is ${version}, whose interface gbt does not know. Use MPICH, Open MPI or a library with the interface of either.`,
        );

      const address = (symbol: string): bigint => koffi.address(library.symbol(symbol, "void*"));
      const types: Record<string, string> = {
        P: "void*",
        H: family === "MPICH" ? "int" : "intptr_t",
      };
      const calls = Object.entries(SIGNATURES).map(([call, parameters]) => [
        call,
        library.func(
          `MPI_${call}`,
          "int",
          parameters.map((type) => types[type] ?? type),
        ),
      ]);
      const handles =
        family === "MPICH"
          ? MPICH_HANDLES
          : {
              world: address("ompi_mpi_comm_world"),
              int64: address("ompi_mpi_int64_t"),
              byte: address("ompi_mpi_byte"),
              sum: address("ompi_mpi_op_sum"),
              inPlace: 1,
            };
      return { family, version, handles, calls: Object.fromEntries(calls) };
    } catch (error) {
      if (error instanceof GbtError) throw error;
      cause ??= error;
    }
  }
  throw new GbtError(
    "MISSING_PACKAGE",
    `Cannot load ${file ?? "an MPI library"} (${(cause as Error).message}). Install MPICH or Open MPI, or give the library's path as GBT_MPI_LIBRARY.`,
    { cause },
  );
}
