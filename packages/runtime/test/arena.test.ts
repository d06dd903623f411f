import { expect, onTestFinished, test, vi } from "vitest";
import { cpuQuota } from "../src/host/cpu-quota.js";
import { MemoryArena } from "../src/memory/arena.js";
import { acquireArena, releaseArena } from "../src/memory/arena-pool.js";

test("an arena is reused, and what it hands out is always zero", async () => {
  const arena = acquireArena();
  const first = await arena.temporarily(
    async () => arena.allocate(Uint8Array, 1001).fill(9).byteOffset,
  );
  const second = arena.allocate(Float32Array, 5000);
  expect([second.byteOffset, second.some(Boolean)]).toEqual([first, false]);
  second.fill(1);
  releaseArena(arena);
  expect(acquireArena()).toBe(arena);
  expect(acquireArena()).not.toBe(arena);
  expect(arena.allocate(Uint8Array, 100_000).some(Boolean)).toBe(false);
});

test("too large a request is refused before any memory is taken", () => {
  const arena = acquireArena();
  const before = arena.memory.buffer.byteLength;
  expect(() => arena.allocate(Float64Array, 2 ** 29)).toThrow(
    /needs at least 409\d MiB.*limit is 4096 MiB/,
  );
  expect(arena.memory.buffer.byteLength).toBe(before);
});

test.each([
  ["no cgroups", {}, Infinity],
  [
    "v2, unlimited",
    { "/proc/self/cgroup": "0::/\n", "/sys/fs/cgroup/cpu.max": "max 100000\n" },
    Infinity,
  ],
  [
    "v2, in a container",
    { "/proc/self/cgroup": "0::/\n", "/sys/fs/cgroup/cpu.max": "150000 100000\n" },
    1.5,
  ],
  [
    "v2, limited by an ancestor",
    {
      "/proc/self/cgroup": "0::/a/b\n",
      "/sys/fs/cgroup/a/b/cpu.max": "800000 100000\n",
      "/sys/fs/cgroup/a/cpu.max": "200000 100000\n",
    },
    2,
  ],
  [
    "v1",
    {
      "/proc/self/cgroup": "5:cpuset:/x\n4:cpu,cpuacct:/docker/1\n",
      "/sys/fs/cgroup/cpu/cpu.cfs_quota_us": "300000\n",
      "/sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
    },
    3,
  ],
  [
    "v1, unlimited",
    {
      "/proc/self/cgroup": "4:cpu:/\n",
      "/sys/fs/cgroup/cpu/cpu.cfs_quota_us": "-1\n",
      "/sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
    },
    Infinity,
  ],
])("CPU quota: %s", (_, files, cores) => {
  expect(cpuQuota((path) => files[path] ?? "")).toBe(cores);
});

test("a system that will not reserve 4 GiB gets a smaller memory, or a clear error", () => {
  const { Memory } = WebAssembly;
  let allowed = 4096;
  const spy = vi.spyOn(WebAssembly, "Memory").mockImplementation(
    new Proxy(Memory, {
      construct(_, [limits]) {
        if (limits.maximum > allowed) throw new RangeError("Out of memory");
        return new Memory(limits);
      },
    }),
  );
  onTestFinished(() => spy.mockRestore());
  const arena = new MemoryArena();
  expect(arena.allocate(Uint8Array, 1000)).toHaveLength(1000);
  expect(() => arena.allocate(Uint8Array, 300 << 20)).toThrow(/301 MiB.*the system refused it/);
  allowed = 0;
  expect(() => new MemoryArena()).toThrow(/refused to reserve even 256 MiB.*Out of memory/);
});
