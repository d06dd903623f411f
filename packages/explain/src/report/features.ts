// What the features do: importance, SHAP values and dependence.

import { counted } from "@gbt/core/internal";
import type { MatrixData } from "@gbt/dmatrix/internal";
import type { Model, Rounds } from "@gbt/model";
import { valueAtPosition } from "@gbt/model/internal";
import type { Encoded, Request, Results } from "@gbt/predict/internal";
import * as Plot from "@observablehq/plot";
import { columnOf } from "../columns.js";
import { featureImportance } from "../importance.js";
import { commonest, dependenceAt, quantiles } from "../partial-dependence.js";
import { type Bars, barChart, gainBars, largest } from "../plots/bars.js";
import { COLOURS, nameAxis } from "../plots/style.js";
import { dateOf, marginName, outputNames, rounded } from "../wording.js";
import { chart, legend, section, WIDTH } from "./page.js";
import { jitter } from "./sample.js";

const MOST = { swarms: 10, outputs: 4, dependence: 6, categories: 8 };
const SWARM_HEIGHT = 30;
const SWARM_BINS = 60;

/** The SHAP values of a sample of rows. */
export class Contributions {
  readonly model: Model;
  /** The rows as they are plotted, and as they are scored. */
  readonly rows: MatrixData;
  readonly encoded: Encoded;
  /** By output, each feature's mean absolute value. */
  readonly sizes: readonly (readonly number[])[];
  readonly #values: Results;

  constructor(model: Model, rows: MatrixData, encoded: Encoded, values: Results) {
    this.encoded = encoded;
    this.model = model;
    this.rows = rows;
    this.#values = values;
    this.sizes = model.baseMargin.map((_, output) =>
      model.schema.features.map(
        (_, feature) =>
          this.of(feature, output).reduce((sum, value) => sum + Math.abs(value), 0) / rows.rows,
      ),
    );
  }

  of(feature: number, output: number): number[] {
    const side = this.model.schema.features.length + 1;
    const values: number[] = [];
    for (let row = 0; row < this.rows.rows; row++)
      values.push(this.#values[(row * this.model.outputs + output) * side + feature]);
    return values;
  }

  /** Each feature's size, averaged over the outputs. */
  get overall(): number[] {
    return this.sizes[0].map(
      (_, feature) => this.sizes.reduce((sum, own) => sum + own[feature], 0) / this.sizes.length,
    );
  }
}

function bars(caption: string, values: Bars): string[] {
  return values.sizes.some((size) => size > 0) ? [chart(caption, barChart(values))] : [];
}

export function importanceSection(
  model: Model,
  rounds: Rounds | undefined,
  shap?: Contributions,
): string {
  const gains = featureImportance(model, { rounds });
  const charts = [
    ...bars("Share of the gain in training", gainBars(gains)),
    ...(shap
      ? bars("Mean absolute SHAP value", {
          names: model.schema.features.map(({ name }) => name),
          sizes: shap.overall,
          format: (size) => rounded(size, 3),
        })
      : bars("Splits", {
          names: gains.map(({ feature }) => feature),
          sizes: gains.map(({ count }) => count),
          format: String,
        })),
  ];
  const used = gains.filter(({ count }) => count > 0).length;
  const lead = `The trees use ${used} of ${counted(gains.length, "feature")}. Gain is how much a feature's splits lowered the training loss.`;
  return charts.length === 0
    ? ""
    : section(
        "Importance",
        shap ? `${lead} A SHAP value is how far a feature moves one row's margin.` : lead,
        charts,
      );
}

export function swarmSection(shap: Contributions): string {
  const { model, rows, sizes } = shap;
  const outputs = largest(
    sizes.map((own) => own.reduce((sum, size) => sum + size)),
    MOST.outputs,
  ).sort((a, b) => a - b);
  const key = legend([
    ["low value", COLOURS.blue],
    ["high value", COLOURS.red],
    ["missing, or a category", COLOURS.grey],
  ]);
  const charts = outputs.map((output) => {
    const top = largest(sizes[output], MOST.swarms);
    const values = top.map((feature) => shap.of(feature, output));
    const binWidth = (Math.max(...values.flat()) - Math.min(...values.flat())) / SWARM_BINS || 1;
    const dots = top.flatMap((feature, line) => {
      const column = columnOf(rows, feature);
      const sorted =
        model.schema.features[feature].levels === undefined &&
        !model.schema.features[feature].content
          ? column.filter((value) => !Number.isNaN(value)).sort()
          : new Float32Array(0);
      // Dots spread as far as they are crowded.
      const bins = values[line].map((value) => Math.round(value / binWidth));
      const crowds = new Map<number, number>();
      for (const bin of bins) crowds.set(bin, (crowds.get(bin) ?? 0) + 1);
      const most = Math.max(...crowds.values());
      return values[line].map((x, row) => {
        const rank = sorted.indexOf(column[row]);
        const level =
          rank < 0 ? NaN : (rank + sorted.lastIndexOf(column[row]) + 1) / (2 * sorted.length);
        return {
          x,
          y: line + 0.42 * jitter(row) * Math.sqrt((crowds.get(bins[row]) as number) / most),
          level,
        };
      });
    });
    const { scale, room } = nameAxis(top.map((feature) => model.schema.features[feature].name));
    const place = { x: "x", y: "y", r: 1.9, fillOpacity: 0.75 };
    return chart(
      `Effect on the ${marginName(model, output)}`,
      {
        ...{
          width: outputs.length > 1 ? WIDTH.half : 2 * WIDTH.half,
          height: SWARM_HEIGHT * top.length + 50,
          marginLeft: room,
          marginTop: 6,
        },
        x: { label: "SHAP value", nice: true },
        y: {
          ...scale,
          type: "linear",
          domain: [top.length - 0.5, -0.5],
          ticks: scale.domain,
          grid: true,
        },
        color: {
          type: "linear",
          domain: [0, 1],
          range: [COLOURS.blue, COLOURS.red],
          interpolate: "hcl",
        },
        marks: [
          Plot.ruleX([0], { stroke: COLOURS.grey }),
          Plot.dot(
            dots.filter(({ level }) => Number.isNaN(level)),
            { ...place, fill: COLOURS.grey },
          ),
          Plot.dot(
            dots.filter(({ level }) => level >= 0),
            { ...place, fill: "level" },
          ),
        ],
      },
      key,
    );
  });
  const lead = `Each dot is one of ${counted(rows.rows, "row")}. The further right it lies, the more that feature raised the row's ${model.outputs > 1 ? "margin" : marginName(model, 0)}.`;
  return charts.length === 0
    ? ""
    : section("SHAP summary", lead, charts, charts.length > 1 ? "halves" : "wide");
}

export async function dependenceSection(shap: Contributions, request: Request): Promise<string> {
  const { model, rows, sizes } = shap;
  const charts: string[] = [];
  const drawn = shap.overall.map((size, feature) =>
    model.schema.features[feature].content ? 0 : size,
  );
  for (const feature of largest(drawn, MOST.dependence)) {
    const { name, levels, categories, notation, origins } = model.schema.features[feature];
    const [output] = largest(
      sizes.map((own) => own[feature]),
      1,
    );
    const caption = model.outputs > 1 ? `${name}, for ${outputNames(model)[output]}` : name;
    const column = columnOf(rows, feature);
    const dots = shap.of(feature, output).map((effect, row) => ({
      value: origins ? valueAtPosition(origins, column[row]) : column[row],
      effect,
    }));
    const frame = { width: WIDTH.third, height: 220, marginTop: 10, marginBottom: 28 };
    const style = { r: 2, fill: COLOURS.blue, fillOpacity: 0.4 };
    if (levels !== undefined) {
      const codes = commonest(column, levels, MOST.categories);
      const { scale, room } = nameAxis(codes.map((code) => categories?.[code] ?? String(code)));
      const listed = dots.filter(({ value }) => codes.includes(value));
      const y = {
        ...scale,
        type: "linear",
        domain: [codes.length - 0.5, -0.5],
        ticks: scale.domain,
      } as const;
      const placed = Plot.dot(listed, {
        ...style,
        x: "effect",
        y: ({ value }, row) => codes.indexOf(value) + 0.3 * jitter(row),
      });
      charts.push(
        chart(caption, {
          ...frame,
          marginLeft: room,
          x: { label: null, grid: true, ticks: 5 },
          y,
          marks: [Plot.ruleX([0], { stroke: COLOURS.grey }), placed],
        }),
      );
      continue;
    }
    const present = dots.filter(({ value }) => !Number.isNaN(value));
    if (present.length === 0) continue;
    const curve = await dependenceAt(
      quantiles(column, 20),
      shap.encoded,
      feature,
      "margin",
      request,
    );
    // Shifted to the dots' level, since only its shape can be compared with them.
    const at = (value: number): number =>
      (curve.findLast((point) => (point.value as number) <= value) ?? curve[0]).mean[output];
    const shift =
      present.reduce((sum, { value, effect }) => sum + effect - at(value), 0) / present.length;
    const line = Plot.line(
      curve.map(({ value, mean }) => [value, mean[output] + shift]),
      { stroke: COLOURS.red, strokeWidth: 2 },
    );
    const marks = [
      Plot.ruleY([0], { stroke: COLOURS.grey }),
      Plot.dot(present, { ...style, x: "value", y: "effect" }),
      line,
    ];
    charts.push(
      chart(caption, {
        ...frame,
        x: {
          label: null,
          inset: 4,
          ticks: 5,
          ...(origins && { ticks: 2, tickFormat: String }),
          ...(notation?.kind === "date" && {
            ticks: origins ? 2 : 3,
            tickFormat: (days: number) => dateOf(days, !!origins),
          }),
        },
        y: { label: null, grid: true, ticks: 5 },
        marks,
      }),
    );
  }
  const lead =
    "Each dot is a row's SHAP value against its value of the feature, or beside its category. The red line is the partial dependence: " +
    "how the mean margin moves when every row is given that value.";
  return charts.length === 0 ? "" : section("Dependence", lead, charts, "thirds");
}
