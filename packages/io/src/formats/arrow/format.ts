import type { FileFormat } from "../contract.js";

/** Arrow's file format, which is also Feather, and its stream format. */
export const arrow: FileFormat = {
  title: "Arrow",
  options: ["decimal", "dateOrder"],
  files: { name: /\.(arrows?|feather|ipc)$/i, kind: "Arrow" },
  signatures: ["ARROW1\0", "\xff\xff\xff\xff"],
  async *tables({ opened, options }, { batchBytes }) {
    yield* (await import("./table.js")).arrowTables(opened, batchBytes, options.signal);
  },
};
