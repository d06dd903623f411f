// The codecs of Arrow's buffers and Parquet's pages, whose files say how long the contents are.
// Each is loaded on first use, verifies the checksums that it meets, and makes no more than it was told to.
import { GbtError } from "@gbt/core";
import { lz4Block, lz4Frames, lz4Hadoop } from "./lz4.js";

export type Decompress = (bytes: Uint8Array, length: number) => Uint8Array;

const into =
  (decode: (bytes: Uint8Array, out: Uint8Array) => number): Decompress =>
  (bytes, length) => {
    const out = new Uint8Array(length);
    return out.subarray(0, decode(bytes, out));
  };

const CODECS: Readonly<Record<string, () => Promise<Decompress>>> = {
  UNCOMPRESSED: async () => (bytes) => bytes,
  LZ4: async () => into(lz4Hadoop),
  LZ4_RAW: async () => into(lz4Block),
  async LZ4_FRAME() {
    const xxHash32 = await (await import("./checksums.js")).loadXxHash32();
    return into((bytes, out) => lz4Frames(bytes, () => out, xxHash32).length);
  },
  async ZSTD() {
    const decoder = new (await import("zstddec/stream")).ZSTDDecoder();
    await decoder.init();
    // It gives nothing where the data is not valid or its checksum does not match.
    return (bytes, length) => decoder.decode(bytes, length);
  },
  async GZIP() {
    const { Inflate } = await import("pako");
    return into((bytes, out) => {
      const inflate = new Inflate();
      let end = 0;
      inflate.onData = (chunk) => {
        out.set(chunk, end);
        end += chunk.length;
      };
      inflate.push(bytes, true);
      if (inflate.err) throw new Error(`its gzip data is not valid: ${inflate.msg}`);
      return end;
    });
  },
  async SNAPPY() {
    const { compressors } = await import("hyparquet-compressors");
    const { readVarInt } = await import("hyparquet/src/thrift.js");
    return (bytes, length) => {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      // The library trusts that the data's own length is the one given.
      const agrees = readVarInt({ view, offset: 0 }) === length;
      return agrees ? (compressors.SNAPPY as Decompress)(bytes, length) : new Uint8Array(0);
    };
  },
  BROTLI: async () => (await import("hyparquet-compressors")).decompressBrotli,
};

/** By the name that Arrow or Parquet gives it. One that is not known is refused when it is used. */
export async function loadCodec(codec: string, file: string): Promise<Decompress> {
  const decompress = await CODECS[codec]?.();
  return (bytes, length) => {
    if (!decompress) {
      throw new GbtError(
        "UNSUPPORTED",
        `${file} is compressed with ${codec}, which gbt does not read. Save it with ZSTD.`,
      );
    }
    if (length === 0) return new Uint8Array(0);
    const content = decompress(bytes, length);
    if (content.length === length) return content;
    throw new Error(`its ${codec} data does not match its checksum or its stated length`);
  };
}
