export { type AdapterInfo, describeAdapter } from "./device/adapter.js";
export { type GpuProfile, profileGpu } from "./device/profile.js";
export { type WebGpuOptions, webgpu } from "./runs/webgpu.js";
