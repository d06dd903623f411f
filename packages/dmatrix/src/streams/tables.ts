// Infers a schema from a stream of tables and encodes them by it, to what one table in memory would give.
import { GbtError, type Warning, type WarningHandler } from "@gbt/core";
import { show, showColumn } from "@gbt/core/internal";
import { codeOf } from "@gbt/model/internal";
import { encodeFeature } from "../columns/features.js";
import { withMissing, withReading } from "../inference/column-views.js";
import { encodeLabels } from "../inference/labels.js";
import { withNotation } from "../inference/notations.js";
import { warnOfLostPrecision } from "../inference/precision.js";
import { assignRoles, type TablePlan } from "../inference/roles.js";
import {
  allocateValues,
  at,
  isKept,
  type MatrixData,
  type RowContext,
} from "../matrices/matrix-data.js";
import { storeColumn, storePlainColumns } from "../matrices/plain-numbers.js";
import { readRowValues } from "../matrices/row-values.js";
import type { Column, Table } from "../tables/table.js";
import type { StreamContext } from "../tables/table-stream.js";
import { Tally } from "../tables/tally.js";
import { Collector } from "./collector.js";
import { type Decision, decide, type Encoding } from "./decide.js";
import { type Approach, KEYS, Survey, withColumns } from "./survey.js";

/**
 * The first batch suggests an encoding, which is tried while the survey goes on. So where the rest
 * agrees with it, as numbers do, one pass is enough. Otherwise another encodes what the survey found.
 */
export async function collectTables(
  name: string,
  tables: () => AsyncIterable<Table>,
  first: Table | undefined,
  plan: TablePlan,
  context: StreamContext,
  warn: WarningHandler,
): Promise<Collector> {
  const { collective } = context;
  let decision: Decision = {
    approach: { readings: [], thorough: [...plan.categorical].map(KEYS.feature) },
  };
  const glance = new Survey(plan, decision.approach);
  if (first) glance.add(first);
  const glimpsed = await glance.findings(collective);
  decision =
    unlessRefused(() => decide(name, glimpsed, plan, decision.approach, () => {})) ?? decision;

  const guess = decision.encoding;
  let encoder = guess && new Encoder(guess, plan, context);
  let warnings: Warning[] = [];
  do {
    const approach: Approach = decision.approach;
    const survey = new Survey(plan, approach);
    for await (const table of tables()) {
      survey.add(table);
      if (encoder && !unlessRefused(() => encoder?.add(table))) encoder = encoder.discard();
    }
    warnings = [];
    const findings = await survey.findings(collective);
    decision = decide(name, findings, plan, approach, (_, warning) => warnings.push(warning));
    if (JSON.stringify(decision.encoding) !== JSON.stringify(guess)) encoder = encoder?.discard();
  } while (!decision.encoding);

  if (!encoder) {
    encoder = new Encoder(decision.encoding, plan, context);
    for await (const table of tables()) encoder.add(table);
  }
  for (const warning of warnings) warn(warning.message, warning);
  await encoder.tally.reportAll(warn, collective);
  return encoder.collector;
}

/** Nothing, if it is the data that `work` fails on. */
function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof GbtError && /^(INVALID|MISSING|UNSEEN)_/.test(error.code))
      return undefined;
    throw error;
  }
}

class Encoder {
  readonly collector: Collector;
  readonly tally = new Tally();
  readonly #encoding: Encoding;
  readonly #plan: TablePlan;
  #started = false;

  constructor(encoding: Encoding, plan: TablePlan, context: StreamContext) {
    this.#encoding = encoding;
    this.#plan = plan;
    this.collector = new Collector(encoding.schema, context);
  }

  add(given: Table): this {
    const { tally } = this;
    const plan = this.#plan;
    const { schema } = this.#encoding;
    const readings = new Map(this.#encoding.readings);
    const table = withColumns(given, [...plan.named, ...schema.features.map(({ name }) => name)]);
    const { rows, place } = table;
    const roles = assignRoles(table, plan, (column) =>
      withReading(column, readings.get(column.name)),
    );
    const carried = readRowValues(roles.carried, rows, place, {
      ...{ dropInvalidRows: plan.dropInvalidRows, tally, onWarning: () => {} },
      groupNumbers: this.collector.groupNumbers,
    });
    const context = { rows, weights: carried.weights, place };
    const labels = encodeLabels(roles.carried.labels, schema.classes, context);
    const values = this.#values(table, context);
    this.collector.add({ schema, rows, values, ...labels, ...carried, place } satisfies MatrixData);
    this.#started ||= rows > 0;
    return this;
  }

  discard(): undefined {
    this.collector.discard();
    return undefined;
  }

  #values(table: Table, context: RowContext): Float32Array {
    const { features, missing } = this.#encoding.schema;
    const written = new Set(this.#encoding.written);
    const columns = features.map(({ name, notation }) => {
      const column = withMissing(table.column(name, "that other rows have"), missing);
      return written.has(name) ? withMissing(withNotation(column, notation), missing) : column;
    });
    const values = allocateValues(context.rows, features.length);
    const numeric = columns.map((column, index) =>
      features[index].categories ? undefined : column,
    );
    const plain = storePlainColumns(numeric, context.rows, values);
    const encoded = new Float32Array(context.rows);
    features.forEach((feature, index) => {
      if (feature.categories)
        encodeCategories(columns[index], feature.categories, context, encoded);
      else if (!plain[index]) encodeFeature(columns[index], feature, context, encoded);
      if (!plain[index]) storeColumn(values, index, encoded);
      if (feature.categories || this.#started) return;
      warnOfLostPrecision(columns[index], context, (_, { code, template }) =>
        this.tally.add({ code, subject: feature.name, count: 0, describe: () => template }),
      );
    });
    return values;
  }
}

function encodeCategories(
  column: Column,
  categories: readonly string[],
  { rows, weights, place }: RowContext,
  out: Float32Array,
): void {
  for (let row = 0; row < rows; row++) {
    const text = isKept(weights, row) ? column.text(row) : null;
    out[row] = text === null ? NaN : codeOf(categories, text);
    if (!(out[row] < 0)) continue;
    throw new GbtError(
      "UNSEEN_CATEGORY",
      `${at(place, row)}, column ${showColumn(column.name)} is ${show(text)}, which it was not when read before. The data must not change during training.`,
    );
  }
}
