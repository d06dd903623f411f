// Runs that overlap, such as the folds of a cross-validation, share one device and its compiled passes.
import { GbtError } from "@gbt/core";
import { ENTRY_BYTES } from "@gbt/split-core/internal";
import { type AdapterInfo, infoOf, requestAdapter } from "./adapter.js";
import { histogramShader } from "./shaders/histogram.js";
import { leavesShader } from "./shaders/leaves.js";
import { routeShader } from "./shaders/route.js";

/** Larger buffers are harder to place, and a pass over one could outlast the driver's watchdog. */
const MAX_BUFFER_BYTES = 256 * 1024 * 1024;
/** With more than this, too few workgroups could run side by side. */
const MAX_WORKGROUP_BYTES = 32 * 1024;

export type Pass = "route" | "histogram" | "leaves";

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
  readonly pipelines: Readonly<Record<Pass, GPUComputePipeline>>;
}

let current: { readonly opening: Promise<OpenDevice>; users: number } | undefined;

/** The device is destroyed when its last user releases it, so an idle process holds none. */
export async function shareDevice(): Promise<OpenDevice & { release(): void }> {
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
  let device: GPUDevice | undefined;
  try {
    device = await found.requestDevice({
      requiredLimits: {
        maxBufferSize: bufferBytes,
        maxStorageBufferBindingSize: bufferBytes,
        maxComputeWorkgroupStorageSize: workgroupBytes,
      },
    });
    const pipelines = {
      route: await compile(device, routeShader),
      histogram: await compile(device, histogramShader(limits.localEntries)),
      leaves: await compile(device, leavesShader),
    };
    return { device, adapter, limits, pipelines };
  } catch (cause) {
    device?.destroy();
    throw new GbtError(
      "DEVICE_FAILURE",
      `The GPU (${adapter.name}) could not be set up: ${firstLine(cause)}. ` +
        "Update its driver, or train on the CPU.",
      { cause },
    );
  }
}

function compile(device: GPUDevice, code: string): Promise<GPUComputePipeline> {
  const module = device.createShaderModule({ code });
  return device.createComputePipelineAsync({ layout: "auto", compute: { module } });
}

/** A driver's message goes on to list the calls that led to it. */
export function firstLine(problem: unknown): string {
  const { message = "" } = problem as { message?: string };
  return message.split("\n")[0].replace(/\.\s*$/, "") || "no reason was given";
}
