// AssemblyScript. The kernels that keep sorted columns; each finder compiles its own search of them.
// Every export takes the calling thread's scratch area first.
export { sortColumns } from "./keys";
export { sampleMask } from "./masks";
export { addLeaves, markSides, partitionShard, widenRows } from "./partition";
