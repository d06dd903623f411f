import { test } from "vitest";
import { binaryFiles, checkMutations } from "./binary-mutation.js";

test.each(binaryFiles)("damage to %s gives a table or a GbtError", (name) =>
  checkMutations(name, 300),
);
