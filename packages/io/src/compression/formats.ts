// The ways in which a whole file can be compressed or packed. Each decoder is loaded on first use.
import { gunzip } from "#host";
import type { Compression } from "./expand.js";

const startsWith = (...bytes: number[]): RegExp =>
  new RegExp(`^${bytes.map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("")}`);

/** In the order in which they can enclose one another. */
export const LAYERS: readonly (readonly Compression[])[] = [
  [
    { title: "gzip", start: /* @__PURE__ */ startsWith(0x1f, 0x8b), load: async () => gunzip },
    {
      title: "ZSTD",
      start: /* @__PURE__ */ startsWith(0x28, 0xb5, 0x2f, 0xfd),
      load: async () => (await import("./zstd-stream.js")).unzstd,
    },
    {
      title: "LZ4",
      start: /* @__PURE__ */ startsWith(0x04, 0x22, 0x4d, 0x18),
      load: async () => (await import("./lz4.js")).unlz4,
    },
    {
      title: "bzip2",
      start: /^BZh[1-9]1AY&SY/,
      load: async () => (await import("./bzip2.js")).unbzip2,
    },
    {
      title: "xz",
      start: /^\xfd7zXZ/,
      exclusive: true,
      load: async () => (await import("./xz.js")).unxz,
    },
    {
      title: "ZIP or Excel",
      start: /* @__PURE__ */ startsWith(0x50, 0x4b, 0x03, 0x04),
      load: async () => (await import("./archives.js")).unzip,
    },
  ],
  [
    {
      title: "tar",
      start: /^.{257}ustar( {2})?\0/s,
      load: async () => (await import("./archives.js")).untar,
    },
  ],
];
