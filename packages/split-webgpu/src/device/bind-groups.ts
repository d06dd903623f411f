import type { Span } from "./buffers.js";
import type { Meter } from "./profile.js";

/** For one shader. More than a round needs, unless its levels come in very many batches. */
const MOST_KEPT = 512;

interface Kept {
  readonly spans: readonly Span[];
  readonly group: GPUBindGroup;
}

/** Makes each of a shader's bind groups once. Making one costs more than the rest of a dispatch. */
export class BindGroups {
  readonly #device: GPUDevice;
  readonly #layout: GPUBindGroupLayout;
  readonly #meter: Meter;
  /** The newest last. */
  readonly #kept: Kept[] = [];

  constructor(device: GPUDevice, layout: GPUBindGroupLayout, meter: Meter) {
    this.#device = device;
    this.#layout = layout;
    this.#meter = meter;
  }

  /** `spans` are in the order of their bindings. */
  of(spans: readonly Span[]): GPUBindGroup {
    const kept = this.#kept;
    for (let i = kept.length - 1; i >= 0; i--)
      if (bindAlike(kept[i].spans, spans)) return kept[i].group;

    const entries = spans.map(({ buffer, offset, room }, binding) => ({
      binding,
      resource: { buffer, offset, size: room },
    }));
    const started = this.#meter.now();
    const group = this.#device.createBindGroup({ layout: this.#layout, entries });
    this.#meter.addSince("secondsInCalls", started);
    if (kept.push({ spans, group }) > MOST_KEPT) kept.shift();
    return group;
  }
}

function bindAlike(first: readonly Span[], second: readonly Span[]): boolean {
  for (let i = 0; i < first.length; i++) {
    const a = first[i];
    const b = second[i];
    if (a.offset !== b.offset || a.buffer !== b.buffer || a.room !== b.room) return false;
  }
  return true;
}
