// A process's share of streamed data as a matrix, whose values stay on disk.

import { GbtError, gatherJson, type Schema, showOption, type WarningHandler } from "@gbt/core";
import { conform } from "../conform/conform.js";
import type { ConformOptions } from "../conform/options.js";
import { withUnseenMissing } from "../encoding/array-features.js";
import { DMatrix, dataOf, matrixOf } from "../encoding/dmatrix.js";
import { type IndexRule, sparseExtent, withOneIndexBase } from "../encoding/index-base.js";
import { sparseDataFor, sparseSchema } from "../encoding/libsvm.js";
import type { TableOptions } from "../inference/options.js";
import { planOf, refuseAbsent } from "../inference/roles.js";
import type { MatrixData } from "../matrices/matrix-data.js";
import { SparseTable } from "../tables/sparse-table.js";
import type { Column, Table } from "../tables/table.js";
import type { StreamContext, Streamed } from "../tables/table-stream.js";
import { Tally } from "../tables/tally.js";
import { withTextOptions } from "../tables/text-options.js";
import { Collector, type RowShape, shapeOf } from "./collector.js";
import { ProcessRows, placeInStream } from "./process-rows.js";
import { collectTables } from "./tables.js";
import { checkWholeGroups } from "./whole-groups.js";

type Kind = "a table" | "a LibSVM file" | "a DMatrix";

const kindOf = (batch: Table | DMatrix): Kind =>
  batch instanceof DMatrix
    ? "a DMatrix"
    : batch instanceof SparseTable
      ? "a LibSVM file"
      : "a table";

const groupColumn =
  (name: string | undefined) =>
  (table: Table): Column | undefined =>
    table instanceof SparseTable
      ? table.contents.group
      : name !== undefined && table.has(name)
        ? table.column(name)
        : undefined;

/** Infers one schema from all processes' rows, and encodes this one's by it. */
export async function inferStream(
  source: Streamed,
  options: TableOptions & { readonly onWarning: WarningHandler },
  context: StreamContext,
): Promise<DMatrix> {
  const { onWarning } = options;
  const plan = planOf(options);
  const scored = (["text", "lists"] as const).find(
    (name) => options[name] && String(options[name]),
  );
  if (scored)
    throw new GbtError(
      "UNSUPPORTED",
      `${showOption(scored)} needs all rows in memory, in one process. Leave it out, or read the table whole.`,
    );
  if (options.labels)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("labels")} cannot go with a stream. Put them in its batches, and name their column with ${showOption("target")}.`,
    );
  const share = await ProcessRows.open(source, context, groupColumn(plan.group));
  const first = await share.first();
  const kinds = await gatherJson(context.collective, first ? kindOf(first) : null);
  const kind = kinds.find(Boolean) ?? "a table";
  async function* batches<Batch>(): AsyncGenerator<Batch> {
    for await (const batch of share.batches()) {
      if (kindOf(batch) !== kind)
        throw new GbtError(
          "INVALID_SHAPE",
          `${share.name} starts as ${kind}, and goes on as ${kindOf(batch)}. Give all of it in one form.`,
        );
      yield (kind === "a table" ? withTextOptions(batch as Table, options) : batch) as Batch;
    }
  }
  if (kind === "a DMatrix") return collectMatrices(batches, first as DMatrix, options, context);
  if (kind === "a LibSVM file") return collectSparse(share.name, batches, options, context);

  if (plan.targets.length === 0)
    throw new GbtError(
      "INVALID_PARAMETER",
      `Name the column to predict with ${showOption("target")}.`,
    );
  refuseAbsent(options, share.name);
  const start =
    first && kindOf(first) === kind ? withTextOptions(first as Table, options) : undefined;
  const collector = await collectTables(share.name, batches, start, plan, context, onWarning);
  const { targets, group, baseMargins, side } = plan;
  const shape = {
    targets: targets.length,
    grouped: group !== undefined,
    margins: baseMargins.length,
    side: side.length > 0 ? side : undefined,
  };
  return finished(collector, shape, context);
}

/** Opens the files once, for several passes that each need this process's rows. */
export function openProcessRows(
  source: Streamed,
  group: string | undefined,
  context: StreamContext,
): Promise<ProcessRows> {
  return ProcessRows.open(source, context, groupColumn(group));
}

/** Encodes this process's rows by a schema that is already known. `unseen` categories may be made missing. */
export async function conformStream(
  source: Streamed,
  schema: Schema,
  optionsFor: (batch: Table | DMatrix) => ConformOptions,
  {
    group,
    unseenAsMissing,
    indexBase,
  }: IndexRule & { readonly group?: string; readonly unseenAsMissing?: boolean },
  context: StreamContext,
): Promise<DMatrix> {
  const share = await ProcessRows.open(source, context, groupColumn(group ?? schema.group));
  const collector = new Collector(schema, context);
  const tally = new Tally();
  let warn: WarningHandler | undefined;
  let shape: RowShape | undefined;
  for await (const batch of withOneIndexBase(share.batches(), schema, { indexBase })) {
    const options = optionsFor(batch);
    const { groupNumbers } = collector;
    const data = conform(batch, schema, { ...options, tally, groupNumbers });
    const own = batch instanceof DMatrix ? renumbered(data, groupNumbers) : data;
    collector.add(unseenAsMissing ? withUnseenMissing(own) : own);
    if (data.rows > 0) shape ??= shapeOf(data);
    warn = options.onWarning;
  }
  await tally.reportAll(warn ?? (() => {}), context.collective);
  return finished(collector, shape, context);
}

async function collectSparse(
  name: string,
  tables: () => AsyncIterable<SparseTable>,
  options: TableOptions & { readonly onWarning: WarningHandler },
  context: StreamContext,
): Promise<DMatrix> {
  const own: ReturnType<typeof sparseExtent>[] = [];
  for await (const table of tables()) own.push(sparseExtent(table));
  const schema = sparseSchema(name, (await gatherJson(context.collective, own)).flat(), options);
  const collector = new Collector(schema, context);
  const policy = { ...options, tally: new Tally(), groupNumbers: collector.groupNumbers };
  let shape: RowShape | undefined;
  for await (const table of tables()) {
    const data = sparseDataFor(table, schema, policy);
    collector.add(data);
    if (data.rows > 0) shape ??= shapeOf(data);
  }
  await policy.tally.reportAll(options.onWarning, context.collective);
  return finished(collector, shape, context);
}

async function collectMatrices(
  matrices: () => AsyncIterable<DMatrix>,
  first: DMatrix | undefined,
  { onWarning: _, ...columns }: TableOptions,
  context: StreamContext,
): Promise<DMatrix> {
  refuseForMatrix(columns);
  const { rank, size } = context.collective;
  const schema = (await gatherJson(context.collective, first?.schema ?? null)).find(
    Boolean,
  ) as Schema;
  const collector = new Collector(schema, context);
  let shape: RowShape | undefined;
  let rows = 0;
  for await (const matrix of matrices()) {
    const start = rows;
    const place = (row: number): string => placeInStream(rank, size, start + row);
    const data = dataOf(matrix);
    if (data.rows === 0) continue;
    shape ??= shapeOf(data);
    if (JSON.stringify([data.schema, shapeOf(data)]) !== JSON.stringify([schema, shape])) {
      throw new GbtError(
        "INVALID_SHAPE",
        `The DMatrix that starts at ${place(0)} differs from the first in its columns, categories or classes, ` +
          "or in what its rows carry. Make them all alike, or give the batches as tables.",
      );
    }
    collector.add({ ...renumbered(data, collector.groupNumbers), place });
    rows += data.rows;
  }
  return finished(collector, shape, context);
}

/** A matrix has its own side columns, which are checked where they are needed. */
export function refuseForMatrix({ side: _, ...columns }: TableOptions): void {
  const [misplaced] = Object.keys(columns);
  if (misplaced === undefined) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption(misplaced)} describes a table, but the data is already a DMatrix. Give it when making the DMatrix.`,
  );
}

/** A DMatrix has only numbers for its groups, so none of them goes on in the next. */
function renumbered(data: MatrixData, numbers: Collector["groupNumbers"]): MatrixData {
  const before = numbers.size;
  const groups = data.groups?.map((group) => before + group);
  for (const group of groups ?? [])
    while (numbers.size <= group) numbers.set(`\0${numbers.size}`, numbers.size);
  return { ...data, groups };
}

async function finished(
  collector: Collector,
  own: RowShape | undefined,
  { collective }: StreamContext,
): Promise<DMatrix> {
  const shapes = await gatherJson(collective, own ?? null);
  const shape = shapes.find(Boolean) ?? { targets: 1, grouped: false, margins: 0 };
  const grouped = shapes.some((one) => one?.grouped);
  const data = collector.finish({ ...shape, grouped });
  if (grouped) await checkWholeGroups(collector.groupNumbers, data, collective);
  return matrixOf(data);
}
