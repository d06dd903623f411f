import {
  ARGUMENT_SLOTS,
  type Assignment,
  arrive,
  awaitJob,
  type KernelFunction,
  PAGE_BYTES,
  workOnce,
} from "./board.js";

/** A helper thread's whole life in one run: it works on the board's jobs until the board closes. */
export default function help(assignment: Assignment): void {
  const { board, memory, kernels, argumentsAddress, scratch, patience } = assignment;
  const table = new Float64Array(memory.buffer, argumentsAddress, ARGUMENT_SLOTS);
  const instances = new Map<WebAssembly.Module, WebAssembly.Exports>();
  let knownPages = memory.buffer.byteLength / PAGE_BYTES;

  function kernelOf(index: number, pages: number): KernelFunction {
    // A thread hears late that another has grown the memory, and until then its bulk operations
    // check against the old size. Growing by nothing brings it up to date.
    if (pages > knownPages) knownPages = memory.grow(0);
    const { module, name } = kernels[index];
    let exports = instances.get(module);
    if (!exports) {
      exports = new WebAssembly.Instance(module, { env: { memory } }).exports;
      instances.set(module, exports);
    }
    return exports[name] as KernelFunction;
  }

  arrive(board);
  while (awaitJob(board, patience)) workOnce(board, table, scratch, kernelOf);
}
