// Kernels of all packages and threads work in one memory, so a module may own no part of it.
import { GbtError } from "@gbt/core";
import { MOST_PAGES } from "../memory/shared-memory.js";

/** From the binary format of WebAssembly. */
const HEADER_BYTES = 8;
const SECTION = { imports: 2, data: 11 };
const SHARED_WITH_MAXIMUM = 3;

const MEMORY_REMEDY =
  `It must import a shared 32-bit memory as env.memory, of 1 to ${MOST_PAGES} pages. With AssemblyScript, compile with ` +
  `--enable threads --importMemory --sharedMemory --initialMemory 1 --maximumMemory ${MOST_PAGES}.`;

/** Refuses a module that could not run over an arena, or would overwrite it. `bytes` are what it was compiled from. */
export function checkModule(module: WebAssembly.Module, bytes: Uint8Array): void {
  const imports = WebAssembly.Module.imports(module);
  const other = imports.find(
    ({ module, name, kind }) => module !== "env" || name !== "memory" || kind !== "memory",
  );
  if (other)
    refuse(
      `imports the ${other.kind} ${other.module}.${other.name}, but kernels are given only the memory env.memory. ` +
        "Remove what calls for it. With AssemblyScript, --use abort= removes env.abort.",
    );
  if (imports.length !== 1) refuse(`does not import one memory. ${MEMORY_REMEDY}`);

  const reader = new Reader(bytes);
  while (!reader.done) {
    const [id, size] = [reader.number(), reader.number()];
    const end = reader.at + size;
    if (id === SECTION.imports) checkMemory(reader);
    if (id === SECTION.data && reader.number() > 0)
      refuse(
        "holds static data, such as a string or a constant array, which would overwrite the run's memory. " +
          "Put that data in the arena, and pass its address.",
      );
    reader.at = end;
  }
}

/** Reads the section's one import: the count, two names, a kind, and then the limits. */
function checkMemory(reader: Reader): void {
  reader.number();
  reader.skipName();
  reader.skipName();
  reader.number();
  if (reader.number() !== SHARED_WITH_MAXIMUM)
    refuse(`imports another kind of memory. ${MEMORY_REMEDY}`);
  const [least, most] = [reader.number(), reader.number()];
  if (least > 1 || most !== MOST_PAGES)
    refuse(`imports a memory of ${least} to ${most} pages. ${MEMORY_REMEDY}`);
}

function refuse(problem: string): never {
  throw new GbtError("INVALID_PARAMETER", `The module given to defineKernels ${problem}`);
}

class Reader {
  at = HEADER_BYTES;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.at >= this.#bytes.length;
  }

  /** An unsigned LEB128 integer. */
  number(): number {
    for (let value = 0, unit = 1; ; unit *= 0x80) {
      const byte = this.#bytes[this.at++];
      value += (byte & 0x7f) * unit;
      if (byte < 0x80) return value;
    }
  }

  skipName(): void {
    const length = this.number();
    this.at += length;
  }
}
