import { splitFinderContract } from "@gbt/split-core";
import { test } from "vitest";
import { webgpu } from "../src/index.js";
import { watchedAdapter } from "./adapters.js";

const tests = splitFinderContract(webgpu({ onWarning() {} }), { exhaustiveUpTo: 256 });
test.each(tests)("$name", ({ run }) => watchedAdapter().then(run));
