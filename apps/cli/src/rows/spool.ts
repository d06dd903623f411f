import { randomUUID } from "node:crypto";
import { open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { GbtError } from "@gbt/kit";

function refuse(cause: NodeJS.ErrnoException): never {
  throw new GbtError(
    "FILE_ACCESS",
    `Cannot keep temporary data in ${tmpdir()} (${cause.code}). Name another folder as TMPDIR, or write CSV.`,
    { cause },
  );
}

/** The same items, of which the first comes only when all have been made. They wait on disk. */
export async function* spooled<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  const path = join(tmpdir(), `gbt-${randomUUID()}`);
  const file = await open(path, "ax+", 0o600).catch(refuse);
  try {
    // With no name, it is freed however the process ends.
    await rm(path);
    const lengths: number[] = [];
    for await (const item of items) {
      const bytes = serialize(item);
      lengths.push(bytes.length);
      await file.appendFile(bytes).catch(refuse);
    }
    let position = 0;
    for (const length of lengths) {
      const { buffer } = await file.read(Buffer.alloc(length), 0, length, position).catch(refuse);
      position += length;
      yield deserialize(buffer);
    }
  } finally {
    await file.close();
  }
}
