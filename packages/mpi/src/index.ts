export { type MpiOptions, withMpi } from "./with-mpi.js";
