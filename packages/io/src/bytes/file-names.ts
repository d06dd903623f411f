// What a file's name says of it.

/** Markers, checksums, hidden files and unfinished work. */
export const MARKER: RegExp = /^\.|^_[^=]*$|^~\$|\.crc$|_\$folder\$$|^(Thumbs\.db|desktop\.ini)$/;
export const DOCUMENT: RegExp = /^(readme|licen[sc]e)(\.|$)|\.(md|html?|pdf|ya?ml|log|py|ipynb)$/i;

/** `a.tsv` for `a.tsv.gz`. */
export function uncompressedName(name: string): string {
  return name.replace(/(\.tar)?(\.(gz|zst|bz2|xz|lz4|zip))?$/i, "");
}
