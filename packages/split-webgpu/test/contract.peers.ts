import { splitFinderContract } from "@gbt/split-core";
import { beforeAll, test } from "vitest";
import { webgpu } from "../src/index.js";
import { Session } from "../src/session.js";

// Keeps the device open, or each of the many small tables would compile the shaders again.
beforeAll(async () => {
  const session = await Session.open();
  return () => session.close();
});

const tests = splitFinderContract(webgpu({ onWarning() {} }), { exhaustiveUpTo: 256 });
test.each(tests)("$name", ({ run }) => run());
