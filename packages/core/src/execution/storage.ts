/** A temporary file, which is gone once it is closed or the process ends. Positions are in bytes. */
export interface ScratchFile {
  /** Writes all of an array. */
  write(from: ArrayBufferView, position: number): void;
  /** Fills all of an array. */
  read(into: ArrayBufferView, position: number): void;
  /** The same, while the calling thread does other work. */
  readAhead(into: ArrayBufferView, position: number): Promise<void>;
  /** Deletes the file. */
  close(): void;
}

/** How much memory a run may take, and where it puts what does not fit. */
export interface Storage {
  /** The most bytes that the whole process may hold, or Infinity. */
  readonly limit: number;
  /** The bytes that it holds now. Under a limit, it first lets go of what it no longer needs. */
  used(): number;
  /** Makes an empty temporary file. */
  open(): ScratchFile;
}
