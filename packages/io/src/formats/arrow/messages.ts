// The messages of Arrow's stream and file formats.
import { DictionaryBatch } from "apache-arrow/fb/dictionary-batch";
import { Footer } from "apache-arrow/fb/footer";
import { Message } from "apache-arrow/fb/message";
import { MessageHeader } from "apache-arrow/fb/message-header";
import { MetadataVersion } from "apache-arrow/fb/metadata-version";
import { RecordBatch } from "apache-arrow/fb/record-batch";
import { Schema } from "apache-arrow/fb/schema";
import { ByteBuffer } from "flatbuffers";
import { type Chunks, type Slices, sliceOf, utf8, viewOf } from "../../bytes/bytes.js";
import { exactly, type Take, takerOf } from "../../bytes/take.js";
import { type FileSchema, listsWithin, schemaOf } from "./schema.js";

export const FILE_MAGIC = "ARROW1";
const CONTINUATION = -1;

/** A record batch, or the values of a dictionary. */
export interface Batch {
  readonly rows: number;
  readonly nodes: readonly { readonly length: number; readonly nulls: number }[];
  readonly buffers: readonly Uint8Array[];
  /** How many buffers of data each column of views has. */
  readonly viewBuffers: readonly number[];
  readonly codec?: string;
  readonly dictionary?: { readonly id: bigint; readonly isDelta: boolean };
  readonly unionsHaveValidity: boolean;
  /** Its size in the file. */
  readonly bytes: number;
}

/** The schema comes first. */
export type Messages = AsyncGenerator<FileSchema | Batch>;

/** The next message, or nothing at the end of a stream. */
async function nextMessage(take: Take): Promise<FileSchema | Batch | undefined> {
  const start = await take(4);
  if (start.length === 0) return undefined;
  let length = viewOf(start).getInt32(0, true);
  if (length === CONTINUATION) length = viewOf(await exactly(take, 4)).getInt32(0, true);
  if (length === 0) return undefined;
  const message = Message.getRootAsMessage(new ByteBuffer(await exactly(take, length)));
  const body = await exactly(take, Number(message.bodyLength()));
  const type = message.headerType();
  if (type === MessageHeader.Schema) return schemaOf(message.header(new Schema()), length);
  if (message.version() < MetadataVersion.V4) throw new Error("it is from before Arrow 0.8");
  const unionsHaveValidity = message.version() < MetadataVersion.V5;
  if (type === MessageHeader.RecordBatch)
    return { ...batchOf(message.header(new RecordBatch()), length, body), unionsHaveValidity };
  if (type !== MessageHeader.DictionaryBatch) throw new Error("a message holds no table");
  const header: DictionaryBatch = message.header(new DictionaryBatch());
  const dictionary = { id: header.id(), isDelta: header.isDelta() };
  return { ...batchOf(header.data() as RecordBatch, length, body), unionsHaveValidity, dictionary };
}

function batchOf(
  batch: RecordBatch,
  headerBytes: number,
  body: Uint8Array,
): Omit<Batch, "unionsHaveValidity"> {
  const list = listsWithin(headerBytes);
  const codec = batch.compression()?.codec();
  if (batch.length() < 0) throw new RangeError("a batch has a negative length");
  return {
    rows: Number(batch.length()),
    nodes: list(batch.nodesLength(), (index) => batch.nodes(index)).map((node) => ({
      length: Number(node.length()),
      nulls: Number(node.nullCount()),
    })),
    buffers: list(batch.buffersLength(), (index) => batch.buffers(index)).map((buffer) => {
      const [start, length] = [Number(buffer.offset()), Number(buffer.length())];
      if (length !== 0 && !(start >= 0 && length > 0 && start + length <= body.length))
        throw new RangeError("a buffer lies outside its message");
      return body.subarray(start, start + length);
    }),
    viewBuffers: list(batch.variadicBufferCountsLength(), (index) =>
      Number(batch.variadicBufferCounts(index)),
    ),
    codec: codec === undefined ? undefined : (["LZ4_FRAME", "ZSTD"][codec] ?? `codec ${codec}`),
    bytes: headerBytes + body.length,
  };
}

export async function* streamMessages(chunks: Chunks): Messages {
  const take = takerOf(chunks);
  for (let message = await nextMessage(take); message; message = await nextMessage(take))
    yield message;
  if ((await take(8)).some(Boolean)) throw new Error("more follows the end of its stream");
}

/** By the footer, since a file's dictionaries may come after the batches that use them. */
export async function* fileMessages(file: Slices): Messages {
  const tailStart = file.byteLength - 4 - FILE_MAGIC.length;
  const tail = await sliceOf(file, tailStart, file.byteLength - tailStart);
  if (utf8(tail, 4) !== FILE_MAGIC) throw new Error("it has no footer");
  const length = viewOf(tail).getInt32(0, true);
  const footer = Footer.getRootAsFooter(
    new ByteBuffer(await sliceOf(file, tailStart - length, length)),
  );
  yield schemaOf(footer.schema() as Schema, length);
  const list = listsWithin(length);
  let unread = file.byteLength;
  for (const block of [
    ...list(footer.dictionariesLength(), (index) => footer.dictionaries(index)),
    ...list(footer.recordBatchesLength(), (index) => footer.recordBatches(index)),
  ]) {
    const size = block.metaDataLength() + Number(block.bodyLength());
    unread -= size;
    const bytes = await sliceOf(file, Number(block.offset()), size);
    const message = unread >= 0 && (await nextMessage(takerOf([bytes])));
    if (!message) throw new Error("its footer lists a batch that is not there");
    yield message;
  }
}
