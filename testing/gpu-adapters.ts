// The real WebGPU adapter, watched, for the tests that need one.
import { onTestFinished, vi } from "vitest";
import { findGpu } from "../packages/split-webgpu/dist/host/node.js";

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

let lasting = null;

/**
 * A software adapter takes seconds to compile the shaders. So this stands in for a new device with one
 * that lasts from test to test, and keeps what it has compiled.
 */
async function lastingDevice(adapter) {
  const requiredLimits = Object.fromEntries(LIMITS.map((name) => [name, adapter.limits[name]]));
  const requiredFeatures = [...adapter.features].filter((name) => name === "timestamp-query");
  lasting ??= adapter
    .requestDevice({ requiredLimits, requiredFeatures })
    .then((device) => ({ device, pipelines: new Map() }));
  const { device, pipelines } = await lasting;
  const lend = (object, names) =>
    Object.fromEntries(names.map((name) => [name, object[name].bind(object)]));
  const creators = ["Buffer", "BindGroup", "CommandEncoder", "QuerySet"].map((to) => `create${to}`);
  return {
    ...lend(device, ["pushErrorScope", "popErrorScope", ...creators]),
    queue: lend(device.queue, ["submit", "writeBuffer", "onSubmittedWorkDone"]),
    features: device.features,
    lost: new Promise(() => {}),
    destroy() {},
    createShaderModule: ({ code }) => code,
    createComputePipelineAsync({ layout, compute: { module: code } }) {
      if (!pipelines.has(code)) {
        const compute = { module: device.createShaderModule({ code }) };
        pipelines.set(code, device.createComputePipelineAsync({ layout, compute }));
      }
      return pipelines.get(code);
    },
  };
}

/**
 * Offers the real adapter, but with lower `limits` or other `info`, and watches what is done with it.
 * With `memory`, buffers past that many bytes in all fail as a full GPU's do. With `fresh`, each device is really new.
 */
export async function watchedAdapter({
  limits = {},
  info,
  memory = Infinity,
  fresh = false,
  onBuffer,
} = {}) {
  vi.unstubAllGlobals();
  const gpu = await findGpu();
  const seen = { devices: [], buffers: [], alive: new Set(), submissions: 0 };
  Object.assign(seen, { waits: 0, bytesSent: 0, bytesRead: 0 });
  const watch = (device) => {
    seen.devices.push(device);
    const scopes = [];
    around(device, "pushErrorScope", (push, filter) => scopes.push({ filter }) && push(filter));
    around(device, "popErrorScope", (pop) => {
      const { error } = scopes.pop();
      return pop().then((own) => error ?? own);
    });
    let free = memory;
    let waitedFor = -1;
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
      around(buffer, "mapAsync", (map, mode, offset, size) => {
        seen.waits += waitedFor === seen.submissions ? 0 : 1;
        waitedFor = seen.submissions;
        seen.bytesRead += size;
        return map(mode, offset, size);
      });
      return around(buffer, "destroy", (destroy) => seen.alive.delete(buffer) && destroy());
    });
    around(device.queue, "submit", (submit, commands) => {
      seen.submissions++;
      submit(commands);
    });
    around(device.queue, "writeBuffer", (write, buffer, offset, words) => {
      seen.bytesSent += words.byteLength;
      write(buffer, offset, words);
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
          features: real.features,
          limits: Object.fromEntries(
            LIMITS.map((name) => [name, limits[name] ?? real.limits[name]]),
          ),
          requestDevice: (descriptor) =>
            (fresh ? real.requestDevice(descriptor) : lastingDevice(real)).then(watch),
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
