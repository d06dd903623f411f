// Scratch: [what sortLeast uses][a chunk of entries, in order of weight][its candidates]
//          [a key per category][the same mirrored][the sorted items, or the one-hot candidates]
//          [for each key, the index of its entry as a u16]
// The plain search has float64 keys, which take the room of both kinds.
import { ENTRY_BYTES } from "../../src/scoring/layout";
import { CANDIDATE_BYTES } from "./candidates";
import { ITEM_BYTES, KEY_PADDING, LEAST_KEYS_ROOM } from "./least-keys";

const MOST_LEVELS: usize = 65536;
export const CHUNK_ENTRIES: usize = 256;
export const CHUNK: usize = LEAST_KEYS_ROOM;
export const CHUNK_CANDIDATES: usize = CHUNK + CHUNK_ENTRIES * ENTRY_BYTES;
export const KEYS: usize = CHUNK_CANDIDATES + CHUNK_ENTRIES * CANDIDATE_BYTES;
export const MIRRORED_KEYS: usize = KEYS + 4 * MOST_LEVELS + KEY_PADDING;
export const ITEMS: usize = MIRRORED_KEYS + 4 * MOST_LEVELS + KEY_PADDING;
export const INDICES: usize = ITEMS + MOST_LEVELS * ITEM_BYTES;
/** The scratch that a search of categories uses. */
export const CATEGORY_SCRATCH: usize = INDICES + 2 * MOST_LEVELS;
