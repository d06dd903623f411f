import type { BindGroups } from "./bind-groups.js";
import type { Session } from "./session.js";
import type { ShaderClock } from "./shader-clock.js";
import { WORD_BYTES } from "./shaders/layout.js";
import type { Shader } from "./shaders/shader.js";
import type { Span, Spans } from "./spans.js";

export interface Read {
  /** On the device, and where it is copied to for the CPU. */
  readonly source: Span;
  readonly from: Span;
  /** The words are valid until it returns, or its promise settles. */
  use(words: Uint32Array): void | Promise<void>;
}

/** What a session lends to each of its submissions. */
export interface Means {
  readonly session: Session;
  readonly device: GPUDevice;
  readonly bindGroups: BindGroups;
  readonly tables: Spans;
  readonly scratch: Spans;
  readonly downloads: Spans;
  readonly clock?: ShaderClock;
}

/** One submission, while it is being encoded. The device carries its commands out in order. */
export class Commands {
  readonly reads: Read[] = [];
  /** Buffers to free once this is submitted. */
  readonly retired: GPUBuffer[] = [];
  readonly #means: Means;
  readonly #encoder: GPUCommandEncoder;
  /** Dispatches that follow each other share a pass. */
  #pass?: GPUComputePassEncoder;

  constructor(means: Means) {
    this.#means = means;
    this.#encoder = means.device.createCommandEncoder();
    means.tables.reset();
    means.scratch.reset();
  }

  get encoder(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    return this.#encoder;
  }

  /** Sends words for shaders to read. */
  table(words: readonly number[] | Uint32Array<ArrayBuffer>): Span {
    const own = words instanceof Uint32Array ? words : new Uint32Array(words);
    // No binding may be empty.
    const span = this.#means.tables.take(Math.max(own.byteLength, WORD_BYTES));
    this.#means.session.write(span.buffer, span.offset, own);
    return span;
  }

  /** Zeroed room, which lasts for this submission. A shader that writes one such span must not declare another read-only. */
  scratch(bytes: number): Span {
    return this.#means.scratch.take(Math.max(bytes, WORD_BYTES));
  }

  clear({ buffer, offset, size }: Span): void {
    this.encoder.clearBuffer(buffer, offset, size);
  }

  copy(from: Span, to: Span): void {
    this.encoder.copyBufferToBuffer(from.buffer, from.offset, to.buffer, to.offset, from.size);
  }

  /** Brings back the span as it is after all the commands. Only for a submission that is waited for. */
  read(source: Span, use: Read["use"]): void {
    this.reads.push({ source, from: this.#means.downloads.takeExactly(source.size), use });
  }

  retire(buffer: GPUBuffer): void {
    this.retired.push(buffer);
  }

  /** Runs a shader, which the session has compiled, on at least this many workgroups. */
  dispatch<Name extends string>(
    shader: Shader<Name>,
    workgroups: number,
    buffers: Readonly<Record<NoInfer<Name>, Span | GPUBuffer>>,
  ): void {
    if (workgroups === 0) return;
    const { session, bindGroups, clock } = this.#means;
    const compiled = session.compiled(shader);
    const group = bindGroups.of(
      compiled,
      shader.bindings.map((name) => buffers[name]),
    );
    if (clock || !this.#pass)
      this.#pass = this.encoder.beginComputePass(
        clock ? { timestampWrites: clock.time(shader.name) } : {},
      );
    const lines = Math.ceil(workgroups / session.limits.workgroups);
    this.#pass.setPipeline(compiled.pipeline);
    this.#pass.setBindGroup(0, group);
    this.#pass.dispatchWorkgroups(Math.ceil(workgroups / lines), lines);
  }

  /** Copies and clears come last, so that they do not break up a pass. The scratch is left zeroed for the next. */
  finish(): GPUCommandBuffer {
    for (const { source, from } of this.reads) this.copy(source, from);
    for (const span of this.#means.scratch.taken) this.clear(span);
    return this.encoder.finish();
  }
}
