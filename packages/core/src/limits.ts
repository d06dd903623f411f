// Sizes past which input is refused. docs/data.md lists them for users.

/** Bin codes are 16 bits, and one is kept for missing values. */
export const MAX_LEVELS = 65_535;
export const MAX_CLASSES = 10_000;
export const MAX_COLUMNS = 1_000_000;
/** In all processes: a row's random draws hash its index as 32 bits. */
export const MAX_ROWS = 0xffff_ffff;
export const MAX_THREADS = 256;
/** The most entries in one typed array that every supported engine can allocate. */
export const MAX_CELLS = 0x7fff_ffff;
/** All that a 32-bit WebAssembly memory can hold, less a page so that end addresses fit in 32 bits. */
export const ARENA_BYTES = 65_535 * 65_536;
/** The most numbers in a cell that holds a vector. */
export const MAX_VECTOR_LENGTH = 16_384;
