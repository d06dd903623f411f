import { expect, test, vi } from "vitest";
import { GbtError, remark, showColumn, showOption, spellMessage } from "../src/index.js";

const template = `Set ${showOption("maxDepth")} for ${showColumn('a "b"')}, or lower ${showOption("maxDepth")}.`;
const said = {
  message: 'Set maxDepth for "a \\"b\\"", or lower maxDepth.',
  options: ["maxDepth"],
  columns: ['a "b"'],
};

test("an error lists what it names, and a front end spells the options", () => {
  const error = new GbtError("INVALID_PARAMETER", template);
  expect(error).toMatchObject({ code: "INVALID_PARAMETER", ...said });
  expect(spellMessage(error, () => "--depth")).toBe(
    'Set --depth for "a \\"b\\"", or lower --depth.',
  );
});

test("a warning is the same, as data", () => {
  const handler = vi.fn();
  remark(handler, "SETTINGS", template);
  expect(handler.mock.calls).toEqual([[said.message, { code: "SETTINGS", template, ...said }]]);
});
