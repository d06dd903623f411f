// Finds the categories and the columns that a table or a stream has, and a model's schema lacks. They
// are inferred by the usual rules, from a table of only the columns concerned.
import { allMax, gatherJson, type Schema, type WarningHandler } from "@gbt/core";
import { conform } from "../conform/conform.js";
import { featureColumns } from "../conform/conform-table.js";
import type { ConformOptions } from "../conform/options.js";
import { type DMatrix, dataOf } from "../encoding/dmatrix.js";
import { sparseExtent } from "../encoding/index-base.js";
import { tableDataInTurns } from "../encoding/table-data.js";
import { asTrained } from "../inference/new-data.js";
import type { TableOptions } from "../inference/options.js";
import { inferStream } from "../streams/matrices.js";
import type { ProcessRows } from "../streams/process-rows.js";
import { MemoryColumn } from "../tables/memory-column.js";
import { SparseTable } from "../tables/sparse-table.js";
import { type Column, columnFrom, Table } from "../tables/table.js";
import type { StreamContext } from "../tables/table-stream.js";
import { extendedSchema } from "./extended-schema.js";

/** Columns that inference needs, under names that no file has. The one feature is never left out. */
const PLACEHOLDERS = { label: "\0label", weight: "\0weight", feature: "\0feature" };

export interface Extension {
  readonly schema: Schema;
  /** What the user says of the columns. */
  readonly columns: TableOptions;
  /** How each batch will be encoded. */
  optionsFor(batch: Table): ConformOptions;
  readonly onWarning: WarningHandler;
  readonly signal?: AbortSignal;
}

export async function schemaForTable(table: Table, extension: Extension): Promise<Schema> {
  if (table instanceof SparseTable) return withIndices(extension.schema, highestIn(table));
  if (table.rows === 0) return extension.schema;
  const part = unsettledPart(table, extension);
  const { schema } = await tableDataInTurns(part, inferenceOptions(extension), extension.signal);
  return withInferred(schema, extension);
}

/** The same in all processes. */
export async function schemaForStream(
  share: ProcessRows,
  extension: Extension,
  context: StreamContext,
): Promise<Schema> {
  const { schema } = extension;
  const { collective } = context;
  const first = await share.first();
  const own = first instanceof SparseTable ? "sparse" : first instanceof Table ? "table" : null;
  const kind = (await gatherJson(collective, first?.rows ? own : null)).find(Boolean) ?? own;
  if (kind === "sparse") {
    let highest = -1;
    for await (const batch of share.batches())
      if (batch instanceof SparseTable) highest = Math.max(highest, highestIn(batch));
    return withIndices(schema, (await allMax(collective, [highest]))[0]);
  }
  const matrices = await gatherJson(collective, own ? null : ((first as DMatrix)?.schema ?? null));
  const theirs = matrices.find(Boolean);
  if (theirs) return extendedSchema(schema, theirs);

  async function* parts(): AsyncGenerator<Table> {
    for await (const batch of share.batches())
      if (batch instanceof Table && !(batch instanceof SparseTable) && batch.rows > 0)
        yield unsettledPart(batch, extension);
  }
  const matrix = await inferStream(parts, inferenceOptions(extension), context);
  return withInferred(dataOf(matrix).schema, extension);
}

const highestIn = (table: SparseTable): number => sparseExtent(table).highest;

/** The features of a LibSVM file end at its highest index. */
function withIndices(schema: Schema, highest: number): Schema {
  const { features, indexBase } = schema;
  const next = (indexBase ?? Infinity) + features.length;
  if (highest < next) return schema;
  const added = Array.from({ length: highest + 1 - next }, (_, k) => ({ name: `f${next + k}` }));
  return { ...schema, features: [...features, ...added] };
}

/** The columns that the options ask for by name. */
export function wantedColumns({
  features,
  categorical,
  numeric,
  text,
  lists,
}: TableOptions): string[] {
  return [features, categorical, numeric, text, lists]
    .flat()
    .filter((name) => typeof name === "string");
}

/** The features of named categories, and the columns that may be new features. */
function unsettledPart(table: Table, { schema, columns, optionsFor }: Extension): Table {
  const { rows, place, source, style } = table;
  const options = { ...optionsFor(table), onWarning() {} };
  const { weights } = conform(table, { ...schema, named: true, features: [] }, options);
  const known = featureColumns(table, schema, options);
  const categorical = schema.features.flatMap((feature, index) =>
    feature.categories
      ? { ...columnFrom(asTrained(known[index], feature, schema), 0), name: feature.name }
      : [],
  );
  const taken = new Set(
    [
      known.map(({ name }) => name),
      [options.target, options.group, options.weight, columns.ignore],
      [schema.target, schema.group, schema.weight, schema.baseMarginColumns],
    ].flat(2),
  );
  const wanted = new Set(wantedColumns(columns).filter((name) => !taken.has(name)));
  const ignored = new Set([schema.ignored, columns.side].flat());
  const others: Column[] = [
    ...table.columns.filter(
      ({ name }) =>
        !(taken.has(name) || wanted.has(name) || ignored.has(name)) &&
        columns.features === undefined,
    ),
    ...Array.from(wanted, (name) => table.column(name, "to use as a feature")),
  ];
  const placeholders = [
    new MemoryColumn(PLACEHOLDERS.label, () => 0),
    new MemoryColumn(PLACEHOLDERS.weight, (row) => +(weights?.[row] !== 0)),
    new MemoryColumn(PLACEHOLDERS.feature, () => 0),
  ];
  return new Table([...placeholders, ...categorical, ...others], rows, place, source, style);
}

function inferenceOptions({
  schema,
  columns,
  onWarning,
}: Extension): TableOptions & { readonly onWarning: WarningHandler } {
  const { target, features } = schema;
  const settled = new Set([features.map(({ name }) => name), target, columns.target].flat());
  const ofNew = (names: TableOptions["ignore"] = []): string[] =>
    [names].flat().filter((name) => !settled.has(name));
  const categorical = features.filter((own) => own.categories).map(({ name }) => name);
  const { text, lists, decimal, dateOrder } = columns;
  return {
    target: PLACEHOLDERS.label,
    weight: PLACEHOLDERS.weight,
    features: columns.features && [
      PLACEHOLDERS.feature,
      ...categorical,
      ...ofNew(columns.features),
    ],
    categorical: [...categorical, ...ofNew(columns.categorical)],
    numeric: ofNew(columns.numeric),
    text: typeof text === "boolean" ? text : ofNew(text),
    lists: typeof lists === "boolean" ? lists : ofNew(lists),
    missing: schema.missing,
    decimal,
    dateOrder,
    onWarning,
  };
}

/** What was left out, before or now, stays so unless it is asked for. */
function withInferred(found: Schema, { schema, columns }: Extension): Schema {
  const features = found.features.filter(({ name }) => name !== PLACEHOLDERS.feature);
  const { named, ignored: before = [] } = schema;
  const extended = extendedSchema(
    { ...schema, named: true, ignored: undefined },
    { features, named: true },
  );
  const used = new Set(extended.features.map(({ name }) => name));
  const ignored = [...new Set([before, columns.ignore ?? [], found.ignored ?? []].flat())].filter(
    (name) => !used.has(name) && name !== schema.weight,
  );
  if (extended.features === schema.features && String(ignored) === String(before)) return schema;
  return { ...extended, named, ignored: ignored.length > 0 ? ignored : undefined };
}
