import asc from "assemblyscript/asc";

/** The bytes of a module that can run over an arena, unless `options` say otherwise. */
export async function compile(source, options = {}) {
  const { binary, stderr } = await asc.compileString(source, {
    runtime: "stub",
    enable: ["threads"],
    importMemory: true,
    sharedMemory: true,
    initialMemory: 1,
    maximumMemory: 65536,
    optimizeLevel: 0,
    ...options,
  });
  if (!binary) throw new Error(stderr.toString());
  return binary;
}
