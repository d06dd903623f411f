// A WebGPU device that runs no shader. It carries out writes, copies and clears, records each submission,
// and has the test play the shaders.
import { offer } from "../../../testing/gpu-adapters.js";

const USUAL_LIMITS = {
  maxBufferSize: 2 ** 28,
  maxStorageBufferBindingSize: 2 ** 27,
  maxComputeWorkgroupStorageSize: 2 ** 14,
  maxComputeWorkgroupsPerDimension: 65_535,
};

/** `shaders` has functions by a shader's name, which are given its bindings as words, by name. */
export function recordingDevice({ limits = {}, shaders = {} } = {}) {
  const seen = {
    /** Each is a list of commands: `{ name }`, and for a dispatch its `size` and what its `table` held. */
    submissions: [],
    alive: new Set(),
    bindGroups: 0,
    /** The filter of the next scopes to report an error. */
    failing: undefined,
  };
  const scopes = [];
  const wordsOf = ({ memory }, offset, size) => new Uint32Array(memory, offset, size / 4);

  function createCommandEncoder() {
    const commands = [];
    const pass = {
      setPipeline: (pipeline) => Object.assign(pass, { pipeline }),
      setBindGroup: (_, group) => Object.assign(pass, { group }),
      dispatchWorkgroups(...size) {
        const { label: name, names } = pass.pipeline;
        const bound = Object.fromEntries(
          pass.group.map(({ binding, resource: { buffer, offset, size } }) => [
            names[binding],
            wordsOf(buffer, offset, size),
          ]),
        );
        commands.push({
          name,
          size,
          table: bound.table?.slice(),
          run: () => shaders[name]?.(bound),
        });
      },
      end() {},
    };
    return {
      beginComputePass() {
        commands.push({ name: "pass" });
        return pass;
      },
      clearBuffer(buffer, offset, size) {
        commands.push({ name: "clear", run: () => wordsOf(buffer, offset, size).fill(0) });
      },
      copyBufferToBuffer(from, fromOffset, to, toOffset, size) {
        const run = () => wordsOf(to, toOffset, size).set(wordsOf(from, fromOffset, size));
        commands.push({ name: "copy", run });
      },
      finish: () => commands,
    };
  }

  const device = {
    features: new Set(),
    lost: new Promise((resolve) => {
      seen.lose = resolve;
    }),
    createBuffer({ size }) {
      const buffer = {
        size,
        memory: new ArrayBuffer(size),
        mapAsync: async () => {},
        getMappedRange: (offset, bytes) => buffer.memory.slice(offset, offset + bytes),
        unmap() {},
        destroy: () => seen.alive.delete(buffer),
      };
      seen.alive.add(buffer);
      return buffer;
    },
    createShaderModule: ({ code }) => code,
    createComputePipelineAsync: async ({ label, compute }) => ({
      label,
      names: Array.from(
        compute.module.matchAll(/@binding\(\d+\) var<.*?> (\w+)/g),
        ([, name]) => name,
      ),
      getBindGroupLayout: () => ({}),
    }),
    createBindGroup({ entries }) {
      seen.bindGroups++;
      return entries;
    },
    createCommandEncoder,
    pushErrorScope: (filter) => scopes.push(filter),
    popErrorScope: async () => (scopes.pop() === seen.failing ? { message: "No.\nMore" } : null),
    queue: {
      writeBuffer: (buffer, offset, words) => wordsOf(buffer, offset, words.byteLength).set(words),
      submit([commands]) {
        seen.submissions.push(commands);
        for (const { run } of commands) run?.();
      },
    },
    destroy: () => seen.alive.delete(device),
  };
  offer({
    requestAdapter: async () => ({
      info: { device: "recorder" },
      limits: { ...USUAL_LIMITS, ...limits },
      async requestDevice({ requiredLimits }) {
        seen.requiredLimits = requiredLimits;
        seen.alive.add(device);
        return device;
      },
    }),
  });
  return seen;
}
