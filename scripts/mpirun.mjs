// For tests and the benchmark: commands that start ranks on this machine alone.
const asRoot = process.getuid?.() === 0;

export const LAUNCHERS = {
  MPICH: (ranks) => [
    ...["mpirun.mpich", "-launcher", "fork", "-hosts", "127.0.0.1", "-iface", "lo"],
    ...["-genv", "UCX_TLS", "self,sm", "-n", `${ranks}`],
  ],
  "Open MPI": (ranks) => [
    ...["mpirun.openmpi", "--oversubscribe", ...(asRoot ? ["--allow-run-as-root"] : [])],
    ...["--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"],
    ...["-n", `${ranks}`],
  ],
};
