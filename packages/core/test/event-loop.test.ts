import { afterEach, expect, test, vi } from "vitest";
import { turnOfEventLoop } from "../src/execution/event-loop.js";

afterEach(() => void vi.unstubAllGlobals());

function unsupported() {
  throw new Error("not supported in the Edge Runtime");
}

test.each([
  ["no setImmediate", undefined, MessageChannel],
  ["no MessageChannel either", undefined, undefined],
  ["a setImmediate that throws", unsupported, undefined],
])("the event loop turns on a host with %s", async (_, setImmediate, channel) => {
  vi.stubGlobal("setImmediate", setImmediate);
  vi.stubGlobal("MessageChannel", channel);
  let turned = false;
  const turn = turnOfEventLoop().then(() => (turned = true));
  for (let i = 0; i < 20; i++) await Promise.resolve();
  expect(turned).toBe(false);
  expect(await turn).toBe(true);
});
