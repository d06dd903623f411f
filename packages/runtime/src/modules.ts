import type { Kernel } from "@gbt/core/internal";
import type { MemoryArena } from "./arena.js";
import type { KernelFunction } from "./board.js";

/** Each module is compiled once, and its optimised code is shared by all threads and runs. */
const modules = new Map<string, WebAssembly.Module>();

export function moduleOf({ wasm }: Kernel): WebAssembly.Module {
  let module = modules.get(wasm);
  if (!module) {
    module = new WebAssembly.Module(Uint8Array.from(atob(wasm), (c) => c.charCodeAt(0)));
    modules.set(wasm, module);
  }
  return module;
}

/** The kernel as a function of this thread, over the arena's memory. */
export function functionOf(kernel: Kernel, arena: MemoryArena): KernelFunction {
  let exports = arena.instances.get(kernel.wasm);
  if (!exports) {
    exports = new WebAssembly.Instance(moduleOf(kernel), { env: { memory: arena.memory } }).exports;
    arena.instances.set(kernel.wasm, exports);
  }
  return exports[kernel.name] as KernelFunction;
}

/** Every kernel of every module compiled so far. The list only grows, so positions are stable. */
export function knownKernels(): { wasm: string; name: string; module: WebAssembly.Module }[] {
  return [...modules].flatMap(([wasm, module]) =>
    WebAssembly.Module.exports(module)
      .filter(({ kind }) => kind === "function")
      .map(({ name }) => ({ wasm, name, module })),
  );
}
