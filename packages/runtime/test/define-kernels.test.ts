import { expect, test } from "vitest";
import { defineKernels, withExecutor } from "../src/index.js";
import { compile } from "./compile.js";

const PUT =
  "export function put(scratch: usize, at: usize, value: f64, twice: bool): void { store<f64>(at, twice ? 2 * value : value); }";
const NAMES = { put: ["at", "value", "twice"] };
const wasm = await compile(PUT);

test("a task's fields reach the function in the order named", () =>
  withExecutor({ threads: 1 }, async (executor) => {
    const out = executor.arena.allocate(Float64Array, 2);
    const tasks = [true, false].map((twice, i) => ({
      twice,
      value: 0.3,
      at: out.byteOffset + 8 * i,
    }));
    // A Buffer may be a part of a larger one.
    const inside = Buffer.concat([Buffer.alloc(3), wasm]).subarray(3);
    for (const given of [inside, wasm.slice().buffer]) {
      out.fill(0);
      await executor.run(defineKernels(given, NAMES).put, tasks, 0);
      expect([...out]).toEqual([0.6, 0.3]);
    }
  }));

test.each([
  [{ at: 64, twice: true }, 'needs a number as "value", but has undefined'],
  [{ at: new Uint8Array(1), value: 1, twice: true }, "has an array. Give its byteOffset"],
])("a task that is not all numbers is refused %#", (task, message) =>
  expect(
    withExecutor({ threads: 1 }, (executor) =>
      executor.run(defineKernels(wasm, NAMES).put, [task], 0),
    ),
  ).rejects.toThrow(message),
);

test.each([
  ["a memory of its own", "", { importMemory: false }, "does not import one memory"],
  ["an unshared memory", "", { sharedMemory: false }, "imports another kind of memory"],
  ["a memory that cannot grow", "", { maximumMemory: 300 }, "a memory of 1 to 300 pages"],
  ["a large first memory", "", { initialMemory: 17 }, "a memory of 17 to 65536 pages"],
  [
    "static data",
    "export function table(): usize { return memory.data<u8>([1, 2]); }",
    {},
    "holds static data",
  ],
  [
    "another import",
    "declare function log(): void; export function say(): void { log(); }",
    {},
    "imports the function input.log",
  ],
])("a module with %s is refused", async (_, more, options, message) => {
  const bad = await compile(PUT + more, options);
  expect(() => defineKernels(bad, NAMES)).toThrow(message);
});

test.each([
  ["kernels.wasm", NAMES, "takes the bytes of a .wasm file"],
  [wasm.subarray(0, 20), NAMES, "The 20 bytes given to defineKernels did not compile"],
  [wasm, undefined, "needs each function's parameters by name"],
  [wasm, { put: 3 }, "needs each function's parameters by name"],
  [wasm, { putt: [] }, 'exports no function "putt". Did you mean "put"?'],
  [wasm, { memory: [] }, 'exports no function "memory". Its functions: "put"'],
  [wasm, { put: ["scratch", ...NAMES.put] }, "has 4 parameters, but would be called with 5"],
])("bad arguments are refused %#", (given, names, message) => {
  expect(() => defineKernels(given, names)).toThrow(message);
});
