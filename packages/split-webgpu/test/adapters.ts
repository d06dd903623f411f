import { onTestFinished, vi } from "vitest";
import { findGpu } from "../dist/host/node.js";

/** Stands in for navigator.gpu until the test ends. */
export function offer(gpu) {
  vi.stubGlobal("navigator", { gpu });
  onTestFinished(() => void vi.unstubAllGlobals());
}

const LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxComputeWorkgroupStorageSize",
  "maxComputeWorkgroupsPerDimension",
];

/**
 * Offers the real adapter, but with lower `limits` or other `info`, and watches what is done with it.
 * With `memory`, buffers past that many bytes in all fail as a full GPU's do.
 */
export async function watchedAdapter({ limits = {}, info, memory = Infinity, onBuffer } = {}) {
  vi.unstubAllGlobals();
  const gpu = await findGpu();
  const seen = { devices: [], buffers: [], alive: new Set(), submissions: 0 };
  const watch = (device) => {
    seen.devices.push(device);
    const scopes = [];
    around(device, "pushErrorScope", (push, filter) => scopes.push({ filter }) && push(filter));
    around(device, "popErrorScope", (pop) => {
      const { error } = scopes.pop();
      return pop().then((own) => error ?? own);
    });
    let free = memory;
    around(device, "createBuffer", (create, descriptor) => {
      onBuffer?.();
      free -= descriptor.size;
      const buffer = create(descriptor);
      if (free < 0) {
        scopes.findLast(({ filter }) => filter === "out-of-memory").error = { message: "Full" };
        buffer.destroy();
      }
      seen.buffers.push(descriptor);
      seen.alive.add(buffer);
      return around(buffer, "destroy", (destroy) => seen.alive.delete(buffer) && destroy());
    });
    around(device.queue, "submit", (submit, commands) => {
      seen.submissions++;
      submit(commands);
    });
    seen.alive.add(device);
    return around(device, "destroy", (destroy) => seen.alive.delete(device) && destroy());
  };
  offer({
    async requestAdapter(options) {
      const real = await gpu.requestAdapter(options);
      return (
        real && {
          info: info ?? real.info,
          limits: Object.fromEntries(
            LIMITS.map((name) => [name, limits[name] ?? real.limits[name]]),
          ),
          requestDevice: (descriptor) => real.requestDevice(descriptor).then(watch),
        }
      );
    },
  });
  return seen;
}

function around(object, name, wrapper) {
  const method = object[name].bind(object);
  return Object.defineProperty(object, name, { value: (...given) => wrapper(method, ...given) });
}

export const largestBuffer = ({ buffers }) =>
  buffers.reduce((most, { size }) => Math.max(most, size), 0);
