import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { requestAdapter } from "../src/adapter.js";
import { histogramShader } from "../src/shaders/histogram.js";
import { leavesShader } from "../src/shaders/leaves.js";
import { routeShader } from "../src/shaders/route.js";
import { WIDEN } from "../src/shaders/widen.js";
import { widen } from "./plain.js";

const [MAP_READ, COPY_SRC, COPY_DST, STORAGE] = [0x1, 0x4, 0x8, 0x80];
const SHADER = `${WIDEN}
@group(0) @binding(0) var<storage, read_write> cases: array<vec4u>;
@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u) {
  let given = cases[id.x];
  cases[id.x] = vec4u(widen(given.x, i32(given.y)), widenHessian(given.x, i32(given.y)));
}`;

async function widenOnDevice(cases) {
  const device = await (await requestAdapter()).requestDevice();
  onTestFinished(() => device.destroy());
  const words = Int32Array.from(cases.flatMap(([, exponent]) => [0, exponent, 0, 0]));
  const floats = new Float32Array(words.buffer);
  for (const [i, [value]] of cases.entries()) floats[4 * i] = value;
  const size = words.byteLength;
  const buffer = device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
  const download = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
  device.queue.writeBuffer(buffer, 0, words);
  const module = device.createShaderModule({ code: SHADER });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const layout = pipeline.getBindGroupLayout(0);
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  const entries = [{ binding: 0, resource: { buffer } }];
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.dispatchWorkgroups(cases.length);
  pass.end();
  encoder.copyBufferToBuffer(buffer, 0, download, 0, size);
  device.queue.submit([encoder.finish()]);
  await download.mapAsync(MAP_READ);
  return new BigInt64Array(download.getMappedRange().slice(0));
}

test("floats of every size widen as on the CPU: ties, denormals, negatives and vanishing hessians", async () => {
  const tidy = fc
    .tuple(fc.integer({ min: -40, max: 40 }), fc.integer({ min: -149, max: 120 }))
    .map(([whole, power]) => whole * 2 ** power);
  const values = fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), tidy);
  const edges = [0, -0, 2 ** -149, -(2 ** -149), 2 ** -126, 1, -1, 1.5, 2.5, 2 ** 24 - 1];
  // Each value is scaled to every size from 2⁻³⁰ to 2⁵¹.
  const cases = [...edges, ...fc.sample(values, 600)].flatMap((value) => {
    const own = value === 0 ? 0 : Math.floor(Math.log2(Math.abs(value)));
    return Array.from({ length: 81 }, (_, step) => [value, step - 30 - own]);
  });
  const wide = await widenOnDevice(cases);
  const wrong = cases.filter(([value, exponent], i) =>
    [false, true].some(
      (isHessian, k) => wide[2 * i + k] !== widen(value, 2 ** exponent, isHessian),
    ),
  );
  expect(wrong.slice(0, 5)).toEqual([]);
});

test("no shader has a floating-point type or number", () => {
  for (const shader of [routeShader, histogramShader(2048), leavesShader])
    expect(shader.replace(/\/\/.*/g, "")).not.toMatch(/f32|f16|vec\d[fh]|\b\d+\.|\.\d|\b\d+[efh]/);
});
