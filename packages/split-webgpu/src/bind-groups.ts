import type { Compiled } from "./shared-device.js";
import type { Span } from "./spans.js";

/** Far more than a tree's levels need, unless they come in very many batches. */
const MOST_KEPT = 4096;

/** Makes each bind group once. Making one costs more than the rest of a dispatch, and trees' levels are much alike. */
export class BindGroups {
  readonly #device: GPUDevice;
  readonly #kept = new Map<string, GPUBindGroup>();
  readonly #numbers = new WeakMap<object, number>();
  #numbered = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  of({ layout }: Compiled, resources: readonly (Span | GPUBuffer)[]): GPUBindGroup {
    let key = `${this.#numberOf(layout)}`;
    for (const own of resources)
      key +=
        "buffer" in own
          ? ` ${this.#numberOf(own.buffer)},${own.offset},${boundSize(own)}`
          : ` ${this.#numberOf(own)}`;
    const kept = this.#kept.get(key);
    if (kept) return kept;

    const entries = resources.map((own, binding) => ({
      binding,
      resource:
        "buffer" in own
          ? { buffer: own.buffer, offset: own.offset, size: boundSize(own) }
          : { buffer: own },
    }));
    const group = this.#device.createBindGroup({ layout, entries });
    if (this.#kept.size === MOST_KEPT) this.#kept.clear();
    this.#kept.set(key, group);
    return group;
  }

  #numberOf(object: object): number {
    if (!this.#numbers.has(object)) this.#numbers.set(object, this.#numbered++);
    return this.#numbers.get(object) as number;
  }
}

const boundSize = ({ size, room = size }: Span): number => room;
