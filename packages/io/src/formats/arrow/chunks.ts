// Shares a batch's buffers among its columns.

import type { CellAt } from "@gbt/dmatrix";
import { ARROW_TYPES, type ArrowChunk, type ArrowTypeName } from "@gbt/dmatrix/internal";
import { viewOf } from "../../bytes/bytes.js";
import type { Decompress } from "../../compression/codecs.js";
import type { Batch } from "./messages.js";
import type { FileType } from "./schema.js";

type Role = "validity" | "offsets" | "values" | "other";

const VARIABLE: readonly Role[] = ["validity", "offsets", "values"];
const LIST: readonly Role[] = ["validity", "offsets"];
const LIST_VIEW: readonly Role[] = [...LIST, "other"];
/** The buffers of each type that has other than validity and values. */
const LAYOUTS: Partial<Record<ArrowTypeName, readonly Role[]>> = {
  null: [],
  run_end_encoded: [],
  struct: ["validity"],
  fixed_size_list: ["validity"],
  binary: VARIABLE,
  utf8: VARIABLE,
  large_binary: VARIABLE,
  large_utf8: VARIABLE,
  list: LIST,
  large_list: LIST,
  map: LIST,
  list_view: LIST_VIEW,
  large_list_view: LIST_VIEW,
};
/** In place of a compressed buffer's length, this says that it was left as it is. */
const NOT_COMPRESSED = -1;
const LENGTH_BYTES = 8;

function statedLength(buffer: Uint8Array): number {
  const length = buffer.length && Number(viewOf(buffer).getBigInt64(0, true));
  if (length < NOT_COMPRESSED) throw new RangeError("a buffer has a negative length");
  return length;
}

/** The size of a batch's buffers, once they are decompressed. */
export function expandedBytes({ buffers, codec }: Batch): number {
  return buffers.reduce(
    (sum, buffer) => sum + Math.max(buffer.length, codec ? statedLength(buffer) : 0),
    0,
  );
}

/** For each type in turn, a function that decompresses its chunk. */
export function chunksOf(
  batch: Batch,
  types: readonly FileType[],
  dictionaryOf: (id: bigint) => CellAt | undefined,
  decompress: Decompress | undefined,
): (() => ArrowChunk)[] {
  const contentOf = (buffer: Uint8Array): Uint8Array => {
    if (!decompress) return buffer;
    const [length, bytes] = [statedLength(buffer), buffer.subarray(LENGTH_BYTES)];
    return length === NOT_COMPRESSED ? bytes : decompress(bytes, length);
  };
  let [node, buffer, view] = [0, 0, 0];
  const take = (count: number): Uint8Array[] => {
    buffer += count;
    if (!(count >= 0 && buffer <= batch.buffers.length)) throw new Error("a batch lacks buffers");
    return batch.buffers.slice(buffer - count, buffer);
  };
  function chunkOf(type: FileType, rows?: number): () => ArrowChunk {
    const name = ARROW_TYPES[type.typeId];
    if (!name && !type.dictionary) throw new Error(`it has the unknown type ${type.typeId}`);
    const { length, nulls } = batch.nodes[node++] ?? {};
    if (!(length >= 0 && length === (rows ?? length)))
      throw new Error("a column's length is not that of its batch");
    const roles: readonly Role[] =
      name === "union"
        ? Array(1 + Number(type.dense) + Number(batch.unionsHaveValidity)).fill("other")
        : (LAYOUTS[name] ?? ["validity", "values"]);
    const own = take(roles.length);
    const data = take(
      name === "utf8_view" || name === "binary_view" ? batch.viewBuffers[view++] : 0,
    );
    const children = type.children?.map((child) => chunkOf(child.type));
    const dictionary = type.id === undefined ? undefined : dictionaryOf(type.id);
    const content = (role: Role): Uint8Array | undefined =>
      roles.includes(role) ? contentOf(own[roles.indexOf(role)]) : undefined;
    return () => ({
      length,
      validity: nulls === 0 ? undefined : content("validity"),
      offsets: content("offsets"),
      values: content("values"),
      data: data.map(contentOf),
      children: /^run_end_encoded$|list$/.test(name)
        ? children?.map((child) => child())
        : undefined,
      dictionary,
    });
  }
  const chunks = types.map((type) => chunkOf(type, batch.rows));
  if (node !== batch.nodes.length || buffer !== batch.buffers.length)
    throw new Error("a batch does not match its schema");
  return chunks;
}
