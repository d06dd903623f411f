/** The tightest cgroup (v1 or v2) CPU limit on this process or an ancestor, in cores. */
export function cpuQuota(read: (path: string) => string): number {
  let quota = Infinity;
  for (const line of read("/proc/self/cgroup").split("\n")) {
    const [, controllers, path] = /^\d+:([^:]*):(.*)$/.exec(line) ?? [];
    if (path === undefined) continue;
    const unified = controllers === "";
    if (!unified && !controllers.split(",").includes("cpu")) continue;

    const steps = path.split("/").filter(Boolean);
    for (let depth = steps.length; depth >= 0; depth--) {
      const folder = ["/sys/fs/cgroup", ...(unified ? [] : ["cpu"]), ...steps.slice(0, depth)].join(
        "/",
      );
      const [time, period] = unified
        ? read(`${folder}/cpu.max`).split(" ")
        : [read(`${folder}/cpu.cfs_quota_us`), read(`${folder}/cpu.cfs_period_us`)];
      // No limit is written "max" or −1.
      const limit = Number(time) / Number(period);
      if (limit > 0) quota = Math.min(quota, limit);
    }
  }
  return quota;
}
