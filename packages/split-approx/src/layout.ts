// The memory that the driver and the kernel for per-tree cuts share. This file is compiled as
// AssemblyScript too, so it holds only constants. A record is a run of 32-bit words.

/** A row record: its hessian as an integer and, with pages, the address of its first cell. */
export const ROW_WEIGHT = 0;
export const ROW_CELL = 1;
export const ROW_WORDS = 2;

/** A job record: a feature to cut. CUTS is the address to write its count and float32 cuts to. */
export const JOB_FEATURE = 0;
export const JOB_BINS = 1;
export const JOB_CUTS = 2;
/** With pages: how far beyond a row's first cell its code lies, and its size. Otherwise 0. */
export const JOB_COLUMN = 3;
export const JOB_CODE_BYTES = 4;
export const JOB_WORDS = 5;
