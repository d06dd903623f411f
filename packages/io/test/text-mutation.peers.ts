import { test } from "vitest";
import { checkTextMutations, textFiles } from "./text-mutation.js";

test.each(Object.keys(textFiles))("damaged copies of %s give a matrix or a GbtError", (name) =>
  checkTextMutations(name, 600),
);
