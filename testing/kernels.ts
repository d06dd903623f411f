import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";

const FLAGS =
  "--runtime stub --noAssert --use abort= --enable simd,threads --disableWarning 112 " +
  "--importMemory --sharedMemory --initialMemory 1 --maximumMemory 65536 --outFile test.wasm";

/** Compiles an AssemblyScript file of the package whose `test/` holds the module at `testUrl`. */
export async function compileKernels(entry, testUrl) {
  let wasm = null;
  const { error, stderr } = await asc.main(
    [entry, ...FLAGS.split(" "), "--baseDir", fileURLToPath(new URL("..", testUrl))],
    {
      writeFile(_, bytes) {
        wasm = bytes;
      },
    },
  );
  if (error) throw new Error(stderr.toString());
  return wasm;
}

/** The module's functions, and a memory of a megabyte for them, with no runtime. */
export async function instantiate(wasm) {
  const memory = new WebAssembly.Memory({ initial: 16, maximum: 16, shared: true });
  const { instance } = await WebAssembly.instantiate(wasm, { env: { memory } });
  let top = 64;
  const arena = {
    allocate(type, length) {
      const view = new type(memory.buffer, top, length).fill(0);
      top += 64 * Math.ceil(view.byteLength / 64);
      return view;
    },
    /** A copy of these numbers. */
    from(type, numbers) {
      const view = arena.allocate(type, numbers.length);
      view.set(numbers);
      return view;
    },
    clear() {
      top = 64;
    },
  };
  return { kernels: instance.exports, arena };
}
