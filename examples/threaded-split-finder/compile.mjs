// Compiles kernels.ts. A published finder would do this as it is built, and ship the bytes.
import { readFileSync } from "node:fs";
import { defineKernels } from "@gbt/runtime";
import asc from "assemblyscript/asc";

const source = readFileSync(new URL("kernels.ts", import.meta.url), "utf8");
const { binary, error, stderr } = await asc.compileString(source, {
  runtime: "stub",
  enable: ["threads"],
  importMemory: true,
  sharedMemory: true,
  initialMemory: 1,
  maximumMemory: 65536,
});
if (error) throw new Error(stderr.toString());

export const { sumRows } = defineKernels(binary, {
  sumRows: ["rows", "count", "codes", "pairs", "gradScale", "hessScale", "histogram", "thread"],
});
