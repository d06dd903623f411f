// Finds the files that hold one table, and what the key=value folders above them say of their rows.

import {
  counted,
  GbtError,
  remark,
  show,
  showColumns,
  showList,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { listFolder } from "#host";
import { DOCUMENT, MARKER, uncompressedName } from "../bytes/file-names.js";
import { ALL_FORMATS } from "../formats/formats.js";
import { refuseManagedTable } from "./managed-tables.js";

/** What Hive, and all who follow it, write for a missing value. */
const NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
const PARTITION = /^([^=]+)=(.*)$/s;

export interface Partition {
  readonly name: string;
  readonly value: string | null;
  /** For one that the path names, but that does not tell the parts apart: it is read only by its name. */
  readonly hidden: boolean;
}

export interface FilePart {
  readonly path: string;
  /** Known if it was found in a folder. */
  readonly bytes?: number;
  readonly partitions: readonly Partition[];
}

interface Found {
  readonly path: string;
  readonly bytes?: number;
  /** The keys of the folders below the one that was named. */
  readonly keys: readonly string[];
}

/** The files that some paths name, with those in each folder in an order that is the same on any machine. */
export async function listParts(
  paths: readonly string[],
  warn: WarningHandler,
): Promise<FilePart[]> {
  const found: Found[] = [];
  for (const path of paths)
    for (const file of (await filesIn(path, warn)) ?? [{ path, keys: [] }]) found.push(file);
  checkListedOnce(found.map(({ path }) => path));

  const values = found.map(({ path }) => partitionsOf(path.split(/[\\/]/).slice(0, -1)));
  const names = [...new Set(values.flatMap((own) => [...own.keys()]))];
  const shown = names.filter(
    (name) =>
      found.some(({ keys }) => keys.includes(name)) ||
      values.some((own) => own.get(name) !== values[0].get(name)),
  );
  if (shown.length > 0)
    remark(
      warn,
      "LAYOUT",
      `The names of the folders above ${found[0].path}${found.length > 1 ? ` and ${counted(found.length - 1, "other part")}` : ""} ` +
        `give ${shown.length > 1 ? "the columns" : "the column"} ${showColumns(shown)}, which ${showOption("ignore")} can leave out.`,
    );
  return found.map(({ path, bytes }, index) => ({
    path,
    bytes,
    partitions: names.map((name) => ({
      name,
      value: values[index].get(name) ?? null,
      hidden: !shown.includes(name),
    })),
  }));
}

export function checkListedOnce(paths: readonly string[]): void {
  const seen = new Set<string>();
  const twice = paths.find((path) => seen.size === seen.add(path).size);
  if (twice !== undefined)
    throw new GbtError("INVALID_PARAMETER", `${show(twice)} is listed twice. List each file once.`);
}

/** Nothing if the path is not a folder. */
async function filesIn(root: string, warn: WarningHandler): Promise<Found[] | undefined> {
  const files: Found[] = [];
  const documents: string[] = [];
  const visited = new Set<string>();
  async function visit(path: string, folders: readonly string[]): Promise<boolean> {
    const folder = await listFolder(path, (name) => !MARKER.test(name));
    if (!folder) return false;
    if (visited.size === visited.add(folder.realPath).size)
      throw new GbtError(
        "INVALID_FILE",
        `${path} is a link to a folder that ${root} already holds. Remove the link.`,
      );
    await refuseManagedTable(folder.realPath, path === root);
    const keys = [...partitionsOf(folders).keys()];
    for (const entry of [...folder.entries].sort((a, b) => inNaturalOrder(a.name, b.name))) {
      if (entry.isFolder) await visit(entry.path, [...folders, entry.name]);
      else if (DOCUMENT.test(entry.name)) documents.push(entry.path);
      // Some writers leave an empty file for a part that has no rows.
      else if (entry.bytes) files.push({ path: entry.path, bytes: entry.bytes, keys });
    }
    return true;
  }
  if (!(await visit(root, []))) return undefined;
  checkAlike(root, files);
  if (documents.length > 0)
    remark(warn, "LAYOUT", `${root}: not read as parts of the table: ${showList(documents)}.`);
  return files;
}

function checkAlike(root: string, files: readonly Found[]): void {
  if (files.length === 0)
    throw new GbtError(
      "INVALID_FILE",
      `${root} is a folder with no data files in it. Check the path.`,
    );
  const kindOf = ({ path }: Found): string =>
    ALL_FORMATS.find(({ files }) => files?.name.test(uncompressedName(path)))?.files?.kind ??
    "text";
  const keysOf = ({ keys }: Found): string => JSON.stringify([...keys].sort());
  const [first] = files;
  const odd = files.find(
    (file) => kindOf(file) !== kindOf(first) || keysOf(file) !== keysOf(first),
  );
  if (!odd) return;
  const problem =
    kindOf(odd) === kindOf(first)
      ? "are in folders with different keys"
      : `are of different kinds, ${kindOf(first)} and ${kindOf(odd)}`;
  throw new GbtError(
    "INVALID_FILE",
    `${root} is not one table: ${first.path} and ${odd.path} ${problem}. Move what is not a part out of it, or name the files.`,
  );
}

function partitionsOf(folders: readonly string[]): Map<string, string | null> {
  const partitions = new Map<string, string | null>();
  for (const folder of folders) {
    const [, key, value] = PARTITION.exec(folder) ?? [];
    if (key)
      partitions.set(unescaped(key), value === NULL_PARTITION ? null : unescaped(value) || null);
  }
  return partitions;
}

/** A percent sign that starts no escape stands for itself. */
function unescaped(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** part-2 before part-10, and otherwise by code unit, so that no locale matters. */
function inNaturalOrder(a: string, b: string): number {
  const [x, y] = [a, b].map(
    (name) => `${name.replace(/\d+/g, (digits) => digits.padStart(20, "0"))}\0${name}`,
  );
  return x < y ? -1 : 1;
}
