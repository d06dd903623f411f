import { GbtError, type Kernel, type KernelModule, show } from "@gbt/core";
import type { MemoryArena } from "../memory/arena.js";
import type { KernelFunction } from "../shared-job.js";

/** Each module is compiled once, and its optimised code is shared by all threads and runs. */
const modules = new Map<string, WebAssembly.Module>();

/**
 * Hands over packages' `kernels.wasm`, already compiled, for a host that forbids compiling at run time.
 * Call it before the first training, batch prediction or SHAP value.
 */
export function useKernels(...compiled: WebAssembly.Module[]): void {
  for (const module of compiled) {
    const [section] =
      module instanceof WebAssembly.Module ? WebAssembly.Module.customSections(module, "gbt") : [];
    if (!section)
      throw new GbtError(
        "INVALID_PARAMETER",
        `useKernels takes WebAssembly modules compiled from a gbt package's kernels.wasm, but one is ${show(module)}.`,
      );
    addModule(String.fromCharCode(...new Uint8Array(section)), module);
  }
}

export function addModule(id: string, module: WebAssembly.Module): void {
  if (!modules.has(id)) modules.set(id, module);
}

/** By module, why the host would not compile it. */
const refusals = new Map<string, unknown>();

function tryModule({ id, base64 }: KernelModule): WebAssembly.Module | undefined {
  if (!modules.has(id) && !refusals.has(id)) {
    try {
      modules.set(id, new WebAssembly.Module(bytesOf(atob(base64))));
    } catch (cause) {
      refusals.set(id, cause);
    }
  }
  return modules.get(id);
}

/** False if the host will not compile the kernel, and it was not handed over either. */
export function canRun(kernel: Pick<Kernel, "module">): boolean {
  return tryModule(kernel.module) !== undefined;
}

function moduleOf(wanted: KernelModule): WebAssembly.Module {
  const module = tryModule(wanted);
  if (module) return module;
  const cause = refusals.get(wanted.id);
  const [name] = wanted.id.split(" ");
  const stale = [...modules.keys()].some((other) => other.startsWith(`${name} `));
  throw new GbtError(
    "UNSUPPORTED",
    `Training and SHAP values need WebAssembly with SIMD and threads, which this host would not compile (${cause}). ` +
      'On Cloudflare Workers, import { kernels } from "gbt/kernels" or "@gbt/kit/kernels", and call useKernels(...kernels). ' +
      `On another host that forbids compiling, give useKernels a module of ${name}/kernels.wasm${stale ? ": the one given is of another version" : ""}.`,
    { cause },
  );
}

function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** The kernel as a function of this thread, over the arena's memory. */
export function functionOf(kernel: Kernel, arena: MemoryArena): KernelFunction {
  let exports = arena.instances.get(kernel.module.id);
  if (!exports) {
    exports = new WebAssembly.Instance(moduleOf(kernel.module), { env: { memory: arena.memory } })
      .exports;
    arena.instances.set(kernel.module.id, exports);
  }
  return exports[kernel.name] as KernelFunction;
}

/** Every kernel of every module compiled so far. The list only grows, so positions are stable. */
export function knownKernels(): { id: string; name: string; module: WebAssembly.Module }[] {
  return [...modules].flatMap(([id, module]) =>
    WebAssembly.Module.exports(module)
      .filter(({ kind }) => kind === "function")
      .map(({ name }) => ({ id, name, module })),
  );
}
