// AssemblyScript. The kernels that keep sorted columns; each finder compiles its own search of them.
// Every export takes the calling thread's scratch area first.
export { sortColumns } from "./columns/keys";
export { addLeaves, markSides, partitionShard, widenRows } from "./columns/partition";
export { sampleMask } from "./masks";
