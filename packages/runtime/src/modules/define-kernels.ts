import {
  counted,
  didYouMean,
  GbtError,
  type Kernel,
  type KernelModule,
  show,
  showList,
} from "@gbt/core";
import { checkModule } from "./check-module.js";
import { addModule } from "./compiled.js";

/**
 * Makes kernels of your own WebAssembly module's functions, for `Executor.run`. `parameters` names
 * each function's parameters after the first, which is the address of the calling thread's scratch
 * area. A task is an object with those names. None may be an i64: pass such values by address.
 *
 * The module imports only a shared `env.memory` of 1 to 65,536 pages, and holds no static data.
 */
export function defineKernels<const Parameters extends Readonly<Record<string, readonly string[]>>>(
  wasm: Uint8Array | ArrayBuffer,
  parameters: Parameters,
): { [Name in keyof Parameters]: Kernel<Record<Parameters[Name][number], number | boolean>> } {
  const bytes = bytesOf(wasm);
  const compiled = compile(bytes);
  checkModule(compiled, bytes);
  checkParameters(compiled, parameters);
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  // The code itself is an id that no other module can have.
  const module = { id: `defineKernels ${base64}`, base64 };
  addModule(module.id, compiled);
  return Object.fromEntries(
    Object.entries(parameters).map(([name, names]) => [name, kernelOf(module, name, [...names])]),
  ) as never;
}

function bytesOf(wasm: unknown): Uint8Array<ArrayBuffer> {
  if (ArrayBuffer.isView(wasm))
    return new Uint8Array(wasm.buffer, wasm.byteOffset, wasm.byteLength).slice();
  if (wasm instanceof ArrayBuffer) return new Uint8Array(wasm);
  throw new GbtError(
    "INVALID_PARAMETER",
    `defineKernels takes the bytes of a .wasm file, as a Uint8Array or an ArrayBuffer, but got ${show(wasm)}.`,
  );
}

function compile(bytes: Uint8Array<ArrayBuffer>): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `The ${counted(bytes.length, "byte")} given to defineKernels did not compile (${cause}). ` +
        "Give the bytes of a .wasm file, on a host that allows compiling at run time.",
      { cause },
    );
  }
}

function checkParameters(module: WebAssembly.Module, parameters: unknown): void {
  const lists = typeof parameters === "object" && parameters ? Object.entries(parameters) : [];
  const isNames = (list: unknown): boolean =>
    Array.isArray(list) && list.every((name) => typeof name === "string");
  if (lists.length === 0 || !lists.every(([, list]) => isNames(list)))
    throw new GbtError(
      "INVALID_PARAMETER",
      `defineKernels needs each function's parameters by name, as in { sum: ["values", "count"] }, but got ${show(parameters)}.`,
    );
  // Only an instance tells how many parameters a function has.
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  const functions = Object.keys(exports).filter((name) => typeof exports[name] === "function");
  for (const [name, list] of lists) {
    if (!functions.includes(name))
      throw new GbtError(
        "INVALID_PARAMETER",
        `The module given to defineKernels exports no function ${show(name)}.${didYouMean(name, functions) || ` Its functions: ${showList(functions) || "none"}.`}`,
      );
    const { length } = exports[name] as () => void;
    if (length !== list.length + 1)
      throw new GbtError(
        "INVALID_PARAMETER",
        `The kernel ${show(name)} has ${counted(length, "parameter")}, but would be called with ${list.length + 1}: ` +
          "the address of the thread's scratch area, and then those that are named. Declare that address first, and name only the others.",
      );
  }
}

function kernelOf(
  module: KernelModule,
  name: string,
  parameters: readonly string[],
): Kernel<Record<string, unknown>> {
  function argumentOf(task: Record<string, unknown>, parameter: string): number {
    const value = task[parameter];
    // WebAssembly would take anything else for 0, and so for an address.
    if (typeof value === "number" || typeof value === "boolean") return Number(value);
    throw new GbtError(
      "INVALID_PARAMETER",
      `A task of the kernel ${show(name)} needs a number as ${show(parameter)}, but has ${ArrayBuffer.isView(value) ? "an array. Give its byteOffset" : show(value)}.`,
    );
  }
  return { module, name, argumentsOf: (task) => parameters.map((key) => argumentOf(task, key)) };
}
