import { splitFinderContract } from "@gbt/split-core";
import { test } from "vitest";
import { watchedAdapter } from "../../../testing/gpu-adapters.js";
import { webgpu } from "../src/index.js";

const tests = splitFinderContract(webgpu({ onWarning() {} }), { exhaustiveUpTo: 256 });
test.each(tests)("$name", ({ run }) => watchedAdapter().then(run));
