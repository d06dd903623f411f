/** A compute shader. Its buffers are bound by name, so `tsc` checks each dispatch. */
export interface Shader<Name extends string = string> {
  /** One name has one code on a device. */
  readonly name: string;
  readonly code: string;
  /** In the order of their numbers. */
  readonly bindings: readonly Name[];
}

/** A buffer's address space and type. */
type Declaration = readonly [space: string, type: string];

export const reads = (type: string): Declaration => ["storage, read", type];
export const writes = (type: string): Declaration => ["storage, read_write", type];
export const uniform = (type: string): Declaration => ["uniform", type];

/**
 * `code` must use every buffer, and define `fn work(group: u32, lane: u32)`, which each of `LANES`
 * invocations in each workgroup calls. There may be more workgroups than were asked for.
 */
export function shader<Name extends string>(
  name: string,
  lanes: number,
  buffers: Readonly<Record<Name, Declaration>>,
  code: string,
): Shader<Name> {
  const bindings = Object.keys(buffers) as Name[];
  const declarations = bindings.map(
    (own, number) =>
      `@group(0) @binding(${number}) var<${buffers[own][0]}> ${own}: ${buffers[own][1]};`,
  );
  return {
    name,
    bindings,
    code: /* wgsl */ `
const LANES = ${lanes}u;
${declarations.join("\n")}
${code}
// A dispatch has a second dimension only because the first is limited.
@compute @workgroup_size(LANES)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) size: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  work(id.y * size.x + id.x, lane);
}`,
  };
}
