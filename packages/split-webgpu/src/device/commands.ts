import { WORD_BYTES } from "../shaders/layout.js";
import type { Shader } from "../shaders/shader.js";
import type { BindGroups } from "./bind-groups.js";
import type { Buffers, Span } from "./buffers.js";
import type { Meter } from "./profile.js";
import type { ShaderClock } from "./shader-clock.js";
import type { Spans } from "./spans.js";

/** Tables of up to so many words pass through one array, since making a typed array costs more than filling it. */
const STAGED_WORDS = 1 << 13;
const staged = new Uint32Array(STAGED_WORDS);

interface Read {
  /** On the device, and where it is copied to for the CPU. */
  readonly source: Span;
  readonly download: Span;
  /** The words are valid until it returns, or its promise settles. */
  use(words: Uint32Array): void | Promise<void>;
}

/** What a session lends to each of its submissions. */
export interface SessionResources {
  readonly device: GPUDevice;
  /** The most workgroups along one side of a dispatch. */
  readonly workgroups: number;
  /** By the shader's name. */
  readonly pipelines: Map<string, { pipeline: GPUComputePipeline; bindGroups: BindGroups }>;
  readonly buffers: Buffers;
  readonly tables: Spans;
  readonly scratch: Spans;
  readonly downloads: Spans;
  readonly meter: Meter;
  readonly clock?: ShaderClock;
}

/** One submission, while it is being encoded. The device carries its commands out in order. */
export class Commands {
  readonly reads: Read[] = [];
  readonly #retired: GPUBuffer[] = [];
  readonly #resources: SessionResources;
  readonly #meter: Meter;
  readonly #encoder: GPUCommandEncoder;
  /** Dispatches that follow each other share a pass. */
  #pass?: GPUComputePassEncoder;

  constructor(resources: SessionResources) {
    this.#resources = resources;
    this.#meter = resources.meter;
    resources.tables.reset();
    resources.scratch.reset();
    const started = this.#meter.now();
    this.#encoder = resources.device.createCommandEncoder();
    this.#meter.addSince("secondsInCalls", started);
  }

  /** Sends words for shaders to read. */
  table(words: readonly number[] | Uint32Array<ArrayBuffer>): Span {
    const { tables, buffers } = this.#resources;
    const own = words instanceof Uint32Array ? words : typed(words);
    // No binding may be empty.
    const span = tables.take(Math.max(own.byteLength, WORD_BYTES));
    buffers.write(span.buffer, span.offset, own);
    return span;
  }

  /** Zeroed room, which lasts for this submission. A shader that writes one such span must not declare another read-only. */
  scratch(bytes: number): Span {
    return this.#resources.scratch.take(Math.max(bytes, WORD_BYTES));
  }

  clear({ buffer, offset, size }: Span): void {
    const started = this.#meter.now();
    this.#outsidePass().clearBuffer(buffer, offset, size);
    this.#meter.addSince("secondsInCalls", started);
  }

  copy(from: Span, to: Span): void {
    const started = this.#meter.now();
    this.#copy(from, to);
    this.#meter.addSince("secondsInCalls", started);
  }

  /** Brings back the span as it is after all the commands. Only for a submission that is waited for. */
  read(source: Span, use: Read["use"]): void {
    this.reads.push({ source, download: this.#resources.downloads.takeExactly(source.size), use });
  }

  /** Brings back the times of the shaders that have run, if they are timed. */
  readTimes(): void {
    const { clock } = this.#resources;
    if (!clock) return;
    const started = this.#meter.now();
    const resolved = clock.resolve(this.#outsidePass());
    this.#meter.addSince("secondsInCalls", started);
    for (const { times, use } of resolved) this.read(times, use);
  }

  /** Frees a buffer once this is submitted. */
  retire(buffer: GPUBuffer): void {
    this.#retired.push(buffer);
  }

  /** Runs a shader, which the session has compiled, on at least this many workgroups. */
  dispatch<Name extends string>(
    shader: Shader<Name>,
    workgroups: number,
    spans: Readonly<Record<NoInfer<Name>, Span>>,
  ): void {
    if (workgroups === 0) return;
    const { pipelines, clock, workgroups: longest } = this.#resources;
    const compiled = pipelines.get(shader.name);
    if (!compiled) throw new Error(`The shader ${shader.name} has not been compiled.`);
    const group = compiled.bindGroups.of(shader.bindings.map((name) => spans[name]));
    const lines = Math.ceil(workgroups / longest);
    const timed = clock && { timestampWrites: clock.time(shader.name) };
    const started = this.#meter.now();
    if (timed || !this.#pass) this.#pass = this.#outsidePass().beginComputePass(timed);
    this.#pass.setPipeline(compiled.pipeline);
    this.#pass.setBindGroup(0, group);
    this.#pass.dispatchWorkgroups(Math.ceil(workgroups / lines), lines);
    this.#meter.addSince("secondsInCalls", started);
  }

  /** Copies and clears come last, so that they do not break up a pass. The scratch is left zeroed for the next. */
  submit(): void {
    const { device, scratch, buffers } = this.#resources;
    const encoder = this.#outsidePass();
    for (const { source, download } of this.reads) this.#copy(source, download);
    for (const { buffer, size } of scratch.taken) encoder.clearBuffer(buffer, 0, size);
    device.queue.submit([encoder.finish()]);
    for (const buffer of this.#retired) buffers.free(buffer);
  }

  #copy(from: Span, to: Span): void {
    this.#outsidePass().copyBufferToBuffer(
      from.buffer,
      from.offset,
      to.buffer,
      to.offset,
      from.size,
    );
  }

  #outsidePass(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    return this.#encoder;
  }
}

/** Valid until the next call. */
function typed(words: readonly number[]): Uint32Array<ArrayBuffer> {
  if (words.length > STAGED_WORDS) return new Uint32Array(words);
  staged.set(words);
  return staged.subarray(0, words.length);
}
