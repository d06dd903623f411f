// Encodes a stream's tables by a known schema, and watches what rounding does to their numbers.
import { type Collective, GbtError, gatherJson } from "@gbt/core";
import { readFeature } from "../columns/features.js";
import { readLabels } from "../columns/labels.js";
import { atCell } from "../inference/cell-counts.js";
import { trainingView } from "../inference/features.js";
import { Rounding, type RoundingData } from "../inference/precision.js";
import { withRoleReading } from "../inference/role-readings.js";
import { assignRoles, type TablePlan } from "../inference/roles.js";
import { readRowValues } from "../inference/row-values.js";
import { withMissing } from "../inference/views.js";
import { allocateValues, labelFields } from "../matrices/matrix-data.js";
import { dropUnseen, storeColumn, storePlainColumns } from "../matrices/store.js";
import { isKept, type RowContext } from "../tables/rows.js";
import type { Column, Table } from "../tables/table.js";
import type { StreamContext } from "../tables/table-stream.js";
import { Tally } from "../tables/tally.js";
import { Collector } from "./collector.js";
import type { Encoding } from "./infer-encoding.js";
import { withColumns } from "./scan.js";

export class Encoder {
  readonly collector: Collector;
  readonly tally = new Tally();
  readonly #encoding: Encoding;
  readonly #plan: TablePlan;
  readonly #thorough: boolean;
  readonly #roundings: readonly Rounding[];

  /** A `thorough` one measures the rounding of numbers that have few digits too. */
  constructor(encoding: Encoding, plan: TablePlan, context: StreamContext, thorough = false) {
    this.#encoding = encoding;
    this.#plan = plan;
    this.#thorough = thorough;
    this.#roundings = encoding.inferred.map(() => new Rounding());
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
      withRoleReading(column, readings.get(column.name) ?? {}),
    );
    const carried = readRowValues(roles.carried, rows, place, {
      dropInvalidRows: plan.dropInvalidRows,
      tally,
      onWarning: () => {},
      groupNumbers: this.collector.groupNumbers,
    });
    const context = { rows, weights: carried.weights, place };
    const labels = labelFields(
      readLabels(roles.carried.labels, schema.classes, context),
      plan.targets.length,
    );
    const values = this.#values(table, context);
    this.collector.add({ schema, rows, values, ...labels, ...carried, place });
    return this;
  }

  /** For each feature, over the rows of all processes. */
  async roundings(collective: Collective): Promise<RoundingData[]> {
    const parts = await gatherJson(
      collective,
      this.#roundings.map(({ data }) => data),
    );
    return this.#roundings.map(
      (_, index) => parts.reduce((all, part) => all.addData(part[index]), new Rounding()).data,
    );
  }

  discard(): undefined {
    this.collector.discard();
    return undefined;
  }

  #values(table: Table, context: RowContext): Float32Array {
    const {
      inferred,
      schema: { features, missing },
    } = this.#encoding;
    const columns = inferred.map(({ feature }) =>
      withMissing(table.column(feature.name, "that other rows have"), missing),
    );
    const values = allocateValues(context.rows, features.length);
    const mayBePlain = features.map(({ categories, origins }, index) =>
      categories || origins || inferred[index].reading?.notation ? undefined : columns[index],
    );
    const plain = storePlainColumns(mayBePlain, context.rows, values);
    const typed = new Float64Array(context.rows);
    features.forEach((feature, index) => {
      const rounding = this.#roundings[index];
      if (plain[index]) {
        rounding.addColumn(columns[index], context, this.#thorough);
        return;
      }
      readFeature(trainingView(columns[index], inferred[index], missing), feature, context, typed);
      if (feature.categories) checkSeen(columns[index], typed, context);
      else rounding.addColumn({ number: (row) => typed[row] }, context);
      dropUnseen(feature, typed);
      storeColumn(values, index, feature, typed);
    });
    return values;
  }
}

function checkSeen(column: Column, codes: Float64Array, context: RowContext): void {
  const row = codes.findIndex((code, row) => code < 0 && isKept(context.weights, row));
  if (row < 0) return;
  throw new GbtError(
    "UNSEEN_CATEGORY",
    `${atCell(column, context, row)}, which it was not when read before. The data must not change during training.`,
  );
}
