import {
  ARGUMENT_SLOTS,
  awaitJob,
  type HelperSetup,
  join,
  type KernelFunction,
  PAGE_BYTES,
  workOnce,
} from "./shared-job.js";

/** A helper thread's whole life in one run: it works on jobs until the control block closes. */
export default function help(setup: HelperSetup): void {
  const { control, memory, kernels, argumentsAddress, scratch, pollMilliseconds } = setup;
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

  join(control);
  while (awaitJob(control, pollMilliseconds)) workOnce(control, table, scratch, kernelOf);
}
