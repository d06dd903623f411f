/**
 * For `useKernels`: on Cloudflare Workers, every package's WebAssembly, already compiled.
 * Elsewhere there are none, since gbt compiles its own.
 */
export const kernels: readonly WebAssembly.Module[] = [];
