// Whether new rows are still like those that a model learned from.

import {
  canonicalOptions,
  checkSignal,
  checkType,
  type Declarations,
  didYouMean,
  GbtError,
  type Given,
  isSparse,
  resolveParameters,
  showColumn,
  showOption,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { pauseAfter } from "@gbt/core/internal";
import {
  conform,
  type Data,
  featureColumn,
  gatherRows,
  type MatrixData,
  tableIfAny,
} from "@gbt/dmatrix";
import { checkModel, featuresOf, type Model, type Profile } from "@gbt/model";
import type { PredictorOptions } from "@gbt/predict";
import { featureImportance } from "../effects/importance.js";
import { type ColumnComparison, compareColumn } from "./compare-column.js";
import { describeChanges } from "./describe.js";
import { distributionsOf, rowsIn } from "./distribution.js";
import { profileOfRows } from "./profile.js";

/** The chance that rows drawn like the training rows raise any alarm, shared among a column's tests. */
const FALSE_ALARMS = 0.01;
const TESTS_PER_COLUMN = 4;
const EXAMPLES = 3;

const driftParameters = {
  maxShift: {
    type: "number",
    min: 0,
    max: 1,
    default: 0.1,
    help: "The largest shift of a column that is no drift.",
  },
  maxRateChange: {
    type: "number",
    min: 0,
    max: 1,
    default: 0.05,
    help: "Likewise, for the share of missing, unseen or out-of-range values.",
  },
} as const satisfies Declarations;

const OPTIONS = { ...driftParameters, reference: {}, ignore: {}, signal: {}, onWarning: {} };

/** The options of `drift`. */
export interface DriftOptions
  extends Pick<PredictorOptions, "signal" | "onWarning">,
    Given<typeof driftParameters> {
  /** Rows to compare with, in place of the model's profile. */
  readonly reference?: Data;
  /** Columns that are expected to change. */
  readonly ignore?: string | readonly string[];
}

/** How one column of new rows differs from the training rows. */
export interface ColumnDrift extends ColumnComparison {
  readonly column: string;
  /** Its share of the model's gain. */
  readonly reliance: number;
  /** Whether it can change a prediction at all. */
  readonly used: boolean;
  /** Its changes in words; empty if it has none. */
  readonly description: string;
}

/** What `drift` finds. */
export interface Drift {
  /** Whether any column that the model uses has changed. */
  readonly drifted: boolean;
  readonly rows: number;
  readonly trainingRows: number;
  /** Those with changes first, and then by falling reliance. */
  readonly columns: readonly ColumnDrift[];
}

/** Compares new rows, which need no labels, with the profile that `fit` stored. */
export async function drift(model: Model, data: Data, options: DriftOptions = {}): Promise<Drift> {
  checkModel(model);
  const named = canonicalOptions(options, OPTIONS);
  const { reference, ignore = [], signal, onWarning = warnOnConsole }: DriftOptions = named;
  checkSignal(signal);
  checkType("onWarning", onWarning, "function");
  const { features } = model.schema;
  const ignored = columnsNamed(model, [ignore].flat());
  const limits = {
    ...resolveParameters(driftParameters, named),
    surprise: Math.log((TESTS_PER_COLUMN * features.length) / FALSE_ALARMS),
  };
  const profile = await profileFor(model, reference, signal, onWarning);
  const source = await gatherRows(data, signal);
  const rows = encodeRows(model, source, onWarning, "The data");
  const reliance = relianceOf(model);

  const columns: ColumnDrift[] = [];
  let index = -1;
  for (const found of distributionsOf(rows)) {
    const feature = features[++index];
    await pauseAfter(found.values.length);
    signal?.throwIfAborted();
    if (feature.empty || ignored.has(feature.name)) continue;
    const own = profile.columns[index];
    const compared = compareColumn(feature, own, profile.rows, found, limits);
    const { moved: _, ...measures } = compared;
    columns.push({
      column: feature.name,
      ...reliance[index],
      ...measures,
      description: describeChanges(feature, own, compared, () => unseenIn(source, rows, index)),
    });
  }
  const hasChanged = ({ changes }: ColumnDrift): boolean => changes.length > 0;
  return {
    drifted: columns.some((column) => column.used && hasChanged(column)),
    rows: rowsIn(rows),
    trainingRows: profile.rows,
    columns: columns.sort((a, b) => +hasChanged(b) - +hasChanged(a) || b.reliance - a.reliance),
  };
}

function columnsNamed({ schema }: Model, given: readonly string[]): Set<string> {
  const names = schema.features.map(({ name }) => name);
  for (const name of given) {
    checkType(`Each name in ${showOption("ignore")}`, name ?? null, "string");
    if (!names.includes(name))
      throw new GbtError(
        "MISSING_COLUMN",
        `The model has no column ${showColumn(name)} to ignore.${didYouMean(name, names)}`,
      );
  }
  return new Set(given);
}

async function profileFor(
  model: Model,
  reference: Data | undefined,
  signal: AbortSignal | undefined,
  onWarning: WarningHandler,
): Promise<Profile> {
  if (reference !== undefined)
    return profileOfRows(
      encodeRows(model, await gatherRows(reference, signal), onWarning, "The reference"),
    );
  if (model.profile) return model.profile;
  throw new GbtError(
    "INVALID_PARAMETER",
    `The model has no profile of its training rows. Fit it with ${showOption("profile")}, or give those rows as ${showOption("reference")}.`,
  );
}

/** Unseen categories and empty columns are results here, and so no warnings. */
function encodeRows(
  model: Model,
  data: Data,
  onWarning: WarningHandler,
  subject: string,
): MatrixData {
  const rows = conform(data, model.schema, {
    ...model.rules,
    labelled: false,
    onWarning: (message, warning) => {
      if (!["UNSEEN_CATEGORY", "EMPTY_COLUMN"].includes(warning.code)) onWarning(message, warning);
    },
  });
  if (rowsIn(rows) > 0) return rows;
  throw new GbtError("INVALID_SHAPE", `${subject} has no rows, so nothing can be compared.`);
}

function relianceOf(model: Model): Pick<ColumnDrift, "reliance" | "used">[] {
  const importance = new Map(featureImportance(model).map((own) => [own.feature, own]));
  const total = [...importance.values()].reduce((all, { totalGain }) => all + totalGain, 0);
  const features = featuresOf(model);
  const weighted = new Set(
    model.linear?.weights.flatMap((weight, i) =>
      weight ? features[Math.floor(i / model.outputs)].columns : [],
    ),
  );
  return model.schema.features.map(({ name }, index) => {
    const { count = 0, totalGain = 0 } = importance.get(name) ?? {};
    return { reliance: totalGain / total || 0, used: count > 0 || weighted.has(index) };
  });
}

/** The first few of a column's unseen categories, where the data has their text. */
function unseenIn(source: Data, rows: MatrixData, index: number): string[] {
  if (isSparse(rows.values)) return [];
  const codes = featureColumn(rows, index);
  const column = tableIfAny(source)?.columns.find(({ name }) => name === codes.feature.name);
  const texts = new Set<string>();
  for (let row = 0; column && row < rows.rows && texts.size < EXAMPLES; row++) {
    const code = codes.at(row);
    if (!Number.isNaN(code) && !codes.isSeen(code)) texts.add(column.text(row) ?? "");
  }
  return [...texts];
}
