// Runs that overlap, such as the folds of a cross-validation, share one device and its compiled shaders.
import { GbtError } from "@gbt/core";
import { ENTRY_BYTES } from "../shaders/layout.js";
import type { Shader } from "../shaders/shader.js";
import { type AdapterInfo, infoOf, requestAdapter } from "./adapter.js";

/** Larger buffers are harder to place, and a pass over one could outlast the driver's watchdog. */
const MAX_BUFFER_BYTES = 256 * 1024 * 1024;
/** With more than this, too few workgroups could run side by side. */
const MAX_WORKGROUP_BYTES = 32 * 1024;

interface Compiled {
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

export interface Limits {
  readonly bufferBytes: number;
  /** The histogram entries that fit in a workgroup's storage. */
  readonly localEntries: number;
  /** The most workgroups along one side of a dispatch. */
  readonly workgroups: number;
}

export interface OpenDevice {
  readonly device: GPUDevice;
  readonly adapter: AdapterInfo;
  readonly limits: Limits;
  compile(shader: Shader): Promise<Compiled>;
}

export type SharedDevice = OpenDevice & { release(): void };

let current: { readonly opening: Promise<OpenDevice>; users: number } | undefined;

/** The device is destroyed when its last user releases it, so an idle process holds none. */
export async function shareDevice(): Promise<SharedDevice> {
  current ??= { opening: open(), users: 0 };
  const shared = current;
  const forget = (): void => {
    if (current === shared) current = undefined;
  };
  shared.users++;
  try {
    const opened = await shared.opening;
    opened.device.lost.then(forget);
    const release = (): void => {
      if (--shared.users > 0) return;
      forget();
      opened.device.destroy();
    };
    return { ...opened, release };
  } catch (error) {
    forget();
    throw error;
  }
}

async function open(): Promise<OpenDevice> {
  const found = await requestAdapter();
  const adapter = infoOf(found);
  const { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupStorageSize } =
    found.limits;
  const bufferBytes = Math.min(MAX_BUFFER_BYTES, maxBufferSize, maxStorageBufferBindingSize);
  const workgroupBytes = Math.min(MAX_WORKGROUP_BYTES, maxComputeWorkgroupStorageSize);
  const limits = {
    bufferBytes,
    localEntries: Math.floor(workgroupBytes / ENTRY_BYTES),
    workgroups: found.limits.maxComputeWorkgroupsPerDimension,
  };
  const refuse = (cause: unknown): never => {
    throw new GbtError(
      "DEVICE_FAILURE",
      `The GPU (${adapter.name}) could not be set up: ${firstLine(cause)}. ` +
        "Update its driver, or train on the CPU.",
      { cause },
    );
  };
  // A device has only the default of any limit that is not asked for, whatever its adapter allows.
  const request = async (): Promise<GPUDevice> =>
    found.requestDevice({
      requiredFeatures: found.features?.has("timestamp-query") ? ["timestamp-query"] : [],
      requiredLimits: {
        maxBufferSize: bufferBytes,
        maxStorageBufferBindingSize: bufferBytes,
        maxComputeWorkgroupStorageSize: workgroupBytes,
        maxComputeWorkgroupsPerDimension: limits.workgroups,
      },
    });
  const device = await request().catch(refuse);
  const byName = new Map<string, Promise<Compiled>>();
  const compile = ({ name, code }: Shader): Promise<Compiled> => {
    const compiled = byName.get(name) ?? compileOn(device, name, code).catch(refuse);
    byName.set(name, compiled);
    return compiled;
  };
  return { device, adapter, limits, compile };
}

async function compileOn(device: GPUDevice, label: string, code: string): Promise<Compiled> {
  const module = device.createShaderModule({ code });
  const pipeline = await device.createComputePipelineAsync({
    label,
    layout: "auto",
    compute: { module },
  });
  return { pipeline, layout: pipeline.getBindGroupLayout(0) };
}

/** A driver's message goes on to list the calls that led to it. */
export function firstLine(problem: unknown): string {
  const { message = "" } = problem as { message?: string };
  return message.split("\n")[0].replace(/\.\s*$/, "") || "no reason was given";
}
