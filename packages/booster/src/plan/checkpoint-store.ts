import { type Collective, GbtError, showOption } from "@gbt/core";
import type { Model, Tree } from "@gbt/model";
import { loadCheckpoint } from "@gbt/model/internal";

/** Where a run keeps its progress. With several processes, only the first one's is used. */
export interface CheckpointStore {
  /** What to call it in messages. */
  readonly name: string;
  /** Rounds between saves, which are also made after the last round and on aborting. With 0, only on aborting. */
  readonly every: number;
  /** Whether a save between rounds may be passed over while little has been done since the last. */
  readonly sparing?: boolean;
  /** The text to resume from; or nothing, to start afresh. */
  load(): Promise<string | Uint8Array | undefined>;
  /** Must replace the earlier text in one step. */
  save(text: string): Promise<void>;
  /** If there is one, it is called instead, with the text in pieces: one string holds at most 536 MB. */
  saveLines?(lines: Iterable<string>): Promise<void>;
  /** For a run on derived features: the model that a checkpoint is to open as, and the run's own trees in such a one. */
  readonly view?: {
    modelOf(trained: Model): Model;
    treesIn(saved: Model): readonly Tree[];
  };
}

/** What a store held when the run began. */
export interface Resumed {
  readonly model: Model;
  readonly fingerprints: Readonly<Record<string, unknown>>;
  /** Whether the data is to be read by the model's schema, because inference has changed since it was made. */
  readonly keepsSchema: boolean;
}

const opened = new WeakMap<CheckpointStore["load"], Resumed | undefined>();

/** The checkpoint to go on from, the same in all processes. With `again`, the next call gives it without reading. */
export async function openCheckpoint(
  store: CheckpointStore,
  collective: Collective,
  again = false,
): Promise<Resumed | undefined> {
  const resumed = opened.has(store.load) ? opened.get(store.load) : await load(store, collective);
  if (again) opened.set(store.load, resumed);
  else opened.delete(store.load);
  return resumed;
}

async function load(store: CheckpointStore, collective: Collective): Promise<Resumed | undefined> {
  let source = collective.rank === 0 ? await store.load() : undefined;
  if (collective.size > 1) {
    const [bytes] = await collective.allGather(
      typeof source === "string" ? new TextEncoder().encode(source) : (source ?? new Uint8Array(0)),
    );
    source = bytes.length > 0 ? bytes : undefined;
  }
  if (source === undefined) return undefined;
  try {
    const { model, checkpoint: fingerprints } = loadCheckpoint(source);
    if (!fingerprints)
      throw new GbtError(
        "INVALID_MODEL",
        `It is a model, not a checkpoint. To add rounds to it, give it as ${showOption("initModel")}.`,
      );
    return { model, fingerprints, keepsSchema: fingerprints.keepsSchema === true };
  } catch (error) {
    if (!(error instanceof GbtError)) throw error;
    throw new GbtError(error.code, `Cannot resume from ${store.name}. ${error.template}`, {
      cause: error,
    });
  }
}
