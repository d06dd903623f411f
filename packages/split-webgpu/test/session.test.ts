import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { GrowingBuffer } from "../src/device/growing-buffer.js";
import { Session } from "../src/device/session.js";
import { Spans } from "../src/device/spans.js";
import { profileGpu } from "../src/index.js";
import { reads, shader, writes } from "../src/shaders/shader.js";
import { recordingDevice } from "./recording-device.js";

const ADD = shader("add", 1, { table: reads("u32"), out: writes("u32") }, "");
const shaders = {
  add({ table, out }) {
    out[0] += table[0];
  },
};

async function open() {
  const session = await Session.open();
  onTestFinished(() => session.close());
  await session.compile([ADD]);
  return session;
}

/** Has the device add up the numbers, in a dispatch each. */
async function sum(session, numbers, workgroups = 1) {
  let total = NaN;
  await session.run((commands) => {
    const out = commands.scratch(4);
    for (const number of numbers)
      commands.dispatch(ADD, workgroups, { table: commands.table([number]), out });
    commands.read(out, (words) => {
      total = words[0];
    });
  });
  return total;
}

test("a submission's spans are aligned, apart, and within their buffers and the limit", () => {
  const sizes = fc.array(
    fc.nat(15).map((power) => 4 + 4 * 2 ** power),
    { maxLength: 30, size: "max" },
  );
  const check = (limit, submissions) => {
    const allocate = (_, size) => ({ buffer: { size } });
    const spans = new Spans({ limit, allocate }, "storage");
    for (const all of submissions) {
      const ends = new Map();
      spans.reset();
      for (const size of all.filter((own) => own <= limit)) {
        const { buffer, offset, room } = spans.take(size);
        const isApart = offset % 256 === 0 && offset >= (ends.get(buffer) ?? 0);
        const fits = size <= room && offset + room <= buffer.size && buffer.size <= limit;
        expect([isApart, fits]).toEqual([true, true]);
        ends.set(buffer, offset + room);
      }
      expect(new Map(spans.taken.map(({ buffer, size }) => [buffer, size]))).toEqual(ends);
    }
  };
  fc.assert(fc.property(fc.constantFrom(100, 50_000, 2 ** 28), fc.array(sizes), check), {
    numRuns: 30,
  });
});

test("dispatches share a pass, and each submission's scratch starts as zeros", async () => {
  const seen = recordingDevice({ shaders });
  const session = await open();
  expect([await sum(session, [1, 2]), await sum(session, [3, 4])]).toEqual([3, 7]);
  expect(seen.submissions[1].map(({ name }) => name).join(" ")).toBe("pass add add copy clear");
});

test("reads come back in the order that they were asked for, from any buffer", async () => {
  recordingDevice();
  const found = [];
  await (await open()).run((commands) => {
    for (const length of [1, 50_000, 2, 90_000])
      commands.read(
        commands.table(Array(length).fill(length)),
        (words) => void found.push(words.at(-1)),
      );
  });
  expect(found).toEqual([1, 50_000, 2, 90_000]);
});

test.each([7, 2 ** 31])(
  "the device is asked for the %i workgroups a side that dispatches keep to",
  async (most) => {
    const seen = recordingDevice({ limits: { maxComputeWorkgroupsPerDimension: most } });
    await sum(await open(), [1], 5 * most + 1);
    const [width, lines] = seen.submissions[0][1].size;
    expect(seen.requiredLimits.maxComputeWorkgroupsPerDimension).toBe(most);
    expect([width <= most, lines, width * lines > 5 * most]).toEqual([true, 6, true]);
  },
);

test("a buffer keeps its words as it grows, and its old self is freed", async () => {
  const seen = recordingDevice();
  const session = await open();
  const growing = new GrowingBuffer(session.buffers);
  const first = session.send((commands) => {
    commands.copy(commands.table([5, 6]), growing.room(commands, 8));
    return growing.room(commands, 8);
  });
  const found = [];
  await session.run((commands) =>
    commands.read(growing.room(commands, 12), (words) => void found.push(...words)),
  );
  expect([found, seen.alive.has(first.buffer)]).toEqual([[5, 6, 0], false]);
});

test("a run that is closed twice leaves the device to the others", async () => {
  const seen = recordingDevice({ shaders });
  const [first, second] = [await open(), await open()];
  first.close();
  first.close();
  expect(seen.alive.size).toBe(1);
  await expect(sum(first, [1])).rejects.toThrow("the run has ended");
  expect(await sum(second, [1])).toBe(1);
  second.close();
  expect(seen.alive.size).toBe(0);
});

test.each([
  ["out-of-memory", "LIMIT_EXCEEDED", "too little free memory"],
  ["validation", "DEVICE_FAILURE", "failed during training: No. Try again"],
])("an error of %s in work that was only sent fails the next wait", async (filter, code, words) => {
  const seen = recordingDevice();
  const session = await open();
  seen.failing = filter;
  session.send(() => {});
  seen.failing = undefined;
  await expect(sum(session, [])).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test("nothing that a lost device gives back is a result", async () => {
  const seen = recordingDevice({ shaders: { add: () => seen.lose({ message: "Reset" }) } });
  await expect(sum(await open(), [1])).rejects.toThrow("was lost during training: Reset");
});

test("a profile counts bytes and waits, and submitting is part of the waits", async () => {
  recordingDevice();
  const profile = await profileGpu(async (soFar) => {
    await sum(await open(), [1, 2, 3]);
    return soFar();
  });
  expect(profile).toMatchObject({ bytesSent: 12, bytesRead: 4, waits: 1, shaderSeconds: {} });
  expect(profile.secondsSubmitting).toBeLessThanOrEqual(profile.secondsWaiting);
  await expect(profileGpu(() => {}, { timeShaders: 0 })).rejects.toThrow("timeShaders");
  await expect(profileGpu(() => {}, { shaders: false })).rejects.toThrow('"shaders"');
});

test("a wait that is under way counts up to the present, and only once", async () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  recordingDevice();
  const seconds = await profileGpu(async (soFar) => {
    const waiting = sum(await open(), [1]);
    now = 2000;
    const during = soFar().secondsWaiting;
    now = 3000;
    await waiting;
    now = 9000;
    return [during, soFar().secondsWaiting];
  });
  expect(seconds).toEqual([2, 3]);
});
