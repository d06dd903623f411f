// Table formats that keep replaced and deleted rows among their parts, and a log of which are current.
import { GbtError } from "@gbt/core";
import { listFolder } from "#host";

const LOGS: Readonly<Record<string, { format: string; holds: RegExp }>> = {
  _delta_log: { format: "a Delta Lake", holds: /./ },
  metadata: { format: "an Iceberg", holds: /\.metadata\.json(\.gz)?$/ },
  ".hoodie": { format: "a Hudi", holds: /./ },
};
/** A last folder that may lie within such a table. */
const INNER = /[\\/]([^\\/]+=[^\\/]*|data)$/;

/** Refuses a folder that is such a table or, with `above`, is a partition of one. */
export async function refuseManagedTable(path: string, above: boolean): Promise<void> {
  const folder = await listFolder(path, (name) => Object.hasOwn(LOGS, name));
  for (const entry of folder?.entries ?? []) {
    const { format, holds } = LOGS[entry.name];
    if ((await listFolder(entry.path, (name) => holds.test(name)))?.entries.length)
      throw new GbtError(
        "UNSUPPORTED",
        `${path} is ${format} table, whose parts include rows that were deleted or replaced. Export its current rows as Parquet.`,
      );
  }
  if (above && INNER.test(path)) await refuseManagedTable(path.replace(INNER, ""), true);
}
