// One pass over a stream of tables, to learn what its columns hold.

import { type Collective, type ErrorCode, GbtError, gatherJson } from "@gbt/core";
import { type Extent, extentOf, joinExtents } from "../inference/missing-codes.js";
import { withReading } from "../inference/quantities.js";
import { type RoleReading, withRoleReading } from "../inference/role-readings.js";
import { assignRoles, type TablePlan } from "../inference/roles.js";
import { readRowValues } from "../inference/row-values.js";
import { codesIn, withMissing } from "../inference/views.js";
import { type Column, Table, type TextStyle } from "../tables/table.js";
import { Digest, type DigestData, mergeDigests } from "./digest.js";

/** How a scan is to look at the columns. */
export interface ScanSettings {
  /** How labels, weights and base margins are written, by column. They decide which rows count. */
  readonly readings: readonly (readonly [name: string, reading: RoleReading])[];
  /** The digests, by key, that must tell all cells apart. */
  readonly thorough: readonly string[];
}

/** The keys of digests: of a feature, of a role's column as written, and of the labels as read. */
export const KEYS = {
  feature: (name: string): string => `feature ${name}`,
  role: (name: string): string => `role ${name}`,
  labels: "labels",
};

interface SourceColumns {
  readonly source: string;
  readonly names: string[];
  /** Whether a header fixed them. */
  readonly headed: boolean;
}

export interface ScanResult {
  readonly rows: number;
  readonly sources: readonly SourceColumns[];
  readonly style: TextStyle;
  readonly digests: ReadonlyMap<string, DigestData>;
  /** Of the labels, weights and base margins, by column, as the settings read them. */
  readonly extents: ReadonlyMap<string, Extent>;
  /** The first row whose label, weight, group or base margin was refused, under the settings. */
  readonly refusal?: { readonly code: ErrorCode; readonly template: string };
}

export class Scan {
  readonly #plan: TablePlan;
  readonly #readings: ReadonlyMap<string, RoleReading>;
  readonly #thorough: ReadonlySet<string>;
  readonly #digests = new Map<string, Digest>();
  readonly #extents = new Map<string, Extent>();
  readonly #sources = new Map<string, SourceColumns>();
  #rows = 0;
  #style?: TextStyle;
  #refusal?: ScanResult["refusal"];

  constructor(plan: TablePlan, { readings, thorough }: ScanSettings) {
    this.#plan = plan;
    this.#readings = new Map(readings);
    this.#thorough = new Set(thorough);
  }

  add(given: Table): void {
    const plan = this.#plan;
    this.#noteColumns(given);
    const table = withColumns(given, plan.named);
    const { rows, place } = table;
    const floats = new Float32Array(rows);
    const roles = assignRoles(table, plan, (column) => {
      this.#digest(KEYS.role(column.name)).add(column, { rows, place }, floats);
      const reading = this.#readings.get(column.name) ?? {};
      const extent = extentOf(withReading(column, reading), rows, codesIn(plan.missing));
      this.#extents.set(column.name, joinExtents([this.#extents.get(column.name), extent]));
      return withRoleReading(column, reading);
    });
    this.#rows += rows;
    if (this.#refusal) return;

    let weights: Float32Array | undefined;
    try {
      const policy = { dropInvalidRows: plan.dropInvalidRows, onWarning: () => {} };
      ({ weights } = readRowValues(roles.carried, rows, place, policy));
    } catch (error) {
      // It may only be that the rest of the column will show how the cell is to be read.
      if (!(error instanceof GbtError)) throw error;
      this.#refusal = { code: error.code, template: error.template };
      return;
    }
    const context = { rows, weights, place };
    if (plan.targets.length === 1)
      this.#digest(KEYS.labels).add(roles.carried.labels[0], context, floats);
    for (const column of roles.features)
      this.#digest(KEYS.feature(column.name)).add(
        withMissing(column, plan.missing),
        context,
        floats,
      );
  }

  /** What all processes have found. */
  async result(collective: Collective): Promise<ScanResult> {
    const parts = await gatherJson(collective, {
      rows: this.#rows,
      sources: [...this.#sources.values()],
      style: this.#style,
      digests: [...this.#digests].map(([key, { data }]) => [key, data] as const),
      extents: [...this.#extents],
      refusal: this.#refusal,
    });
    const extents = new Map<string, Extent>();
    for (const [name, extent] of parts.flatMap((part) => part.extents))
      extents.set(name, joinExtents([extents.get(name), extent]));
    const byKey = parts.map(({ digests }) => new Map(digests));
    const keys = new Set(byKey.flatMap((digests) => [...digests.keys()]));
    return {
      rows: parts.reduce((sum, { rows }) => sum + rows, 0),
      sources: parts.flatMap(({ sources }) => sources),
      style: parts.find(({ style }) => style)?.style ?? { declared: {} },
      digests: new Map(
        [...keys].map((key) => [key, mergeDigests(byKey.map((digests) => digests.get(key)))]),
      ),
      extents,
      refusal: parts.find(({ refusal }) => refusal)?.refusal,
    };
  }

  #digest(key: string): Digest {
    const digest = this.#digests.get(key) ?? new Digest(this.#thorough.has(key));
    this.#digests.set(key, digest);
    return digest;
  }

  #noteColumns({ source, columns, style }: Table): void {
    this.#style ??= { ...style, settled: undefined };
    const known = this.#sources.get(source)?.names ?? [];
    const names = [...new Set([...known, ...columns.map(({ name }) => name)])];
    this.#sources.set(source, { source, names, headed: isHeaded(columns) });
  }
}

function isHeaded(columns: readonly Column[]): boolean {
  return columns.length > 0 && columns.every(({ cell, notation }) => !cell && !notation);
}

/** Rows without a header may all lack a name in one batch, and have it in another. */
export function withColumns(table: Table, names: readonly string[]): Table {
  const absent = [...new Set(names)].filter((name) => !table.has(name));
  if (absent.length === 0 || isHeaded(table.columns)) return table;
  const columns = [...table.allColumns, ...absent.map(emptyColumn)];
  return new Table(columns, table.rows, table.place, table.source, table.style);
}

export function emptyColumn(name: string): Column {
  return { name, number: () => NaN, text: () => null, cell: () => null };
}
