declare module "@openpgp/unbzip2-stream/lib/bit_iterator.js" {
  export default function bitsOf(next: () => Uint8Array): { readonly bytesRead: number };
}

declare module "@openpgp/unbzip2-stream/lib/bzip2.js" {
  const bzip2: {
    /** The size of a stream's blocks, from 1 to 9. */
    header(bits: object): number;
    /** Decodes and verifies one block. Gives the stream's checksum so far, or null at its end. */
    decompress(
      bits: object,
      put: (byte: number) => void,
      block: Int32Array,
      size: number,
      checksum: number,
    ): number | null;
  };
  export default bzip2;
}
