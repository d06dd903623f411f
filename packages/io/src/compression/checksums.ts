import { createCRC32, createXXHash32, type IHasher } from "hash-wasm";

export type Checksum = (bytes: Uint8Array) => number;

function loadedOnce(create: () => Promise<IHasher>): () => Promise<Checksum> {
  let loaded: Promise<IHasher> | undefined;
  return async () => {
    loaded ??= create();
    const hasher = await loaded;
    return (bytes) => Number.parseInt(hasher.init().update(bytes).digest("hex"), 16);
  };
}

export const loadCrc32: () => Promise<Checksum> = loadedOnce(createCRC32);
export const loadXxHash32: () => Promise<Checksum> = loadedOnce(createXXHash32);
