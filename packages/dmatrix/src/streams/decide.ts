// From what a survey found to a schema, by the rules for a table in memory.
import { type Feature, GbtError, type Notation, type Schema, type WarningHandler } from "@gbt/core";
import { allAtOnce, remark, showColumn } from "@gbt/core/internal";
import { warnIfQuantities } from "../columns/features.js";
import { readingOf } from "../inference/column-views.js";
import { inferFeatures } from "../inference/infer-features.js";
import { inferLabels } from "../inference/labels.js";
import {
  assignRoles,
  noFeatures,
  noRows,
  schemaOf,
  type TablePlan,
  warnOfReading,
} from "../inference/roles.js";
import { Table } from "../tables/table.js";
import { type DigestData, hasWords, mergeDigests, standIn } from "./digest.js";
import { type Approach, emptyColumn, type Findings, KEYS } from "./survey.js";

/** All that is needed to encode a batch. */
export interface Encoding {
  readonly readings: Approach["readings"];
  readonly schema: Schema;
  /** The features whose text is to be read by their notation. */
  readonly written: readonly string[];
}

/** Without an encoding, the survey must be made again, under this approach. */
export interface Decision {
  readonly approach: Approach;
  readonly encoding?: Encoding;
}

export function decide(
  name: string,
  findings: Findings,
  plan: TablePlan,
  used: Approach,
  warn: WarningHandler,
): Decision {
  const { style, refusal } = findings;
  if (findings.rows === 0) throw noRows(name);
  const table = new Table(allNames(findings, warn).map(emptyColumn), 0, undefined, name);
  const thorough = new Set(used.thorough);

  /** Judges a digest, unless it has too little detail for that; then the next will have all. */
  function judge<Verdict>(
    key: string,
    verdictOn: (digest: DigestData) => Verdict,
    needsAll: (verdict: Verdict, digest: DigestData) => boolean,
  ): Verdict | undefined {
    const digest = findings.digests.get(key) ?? mergeDigests([]);
    if (digest.skipped === 0 || !hasWords(digest)) {
      const verdict = verdictOn(digest);
      if (!((digest.lumped || digest.skipped > 0) && needsAll(verdict, digest))) return verdict;
    }
    thorough.add(key);
    return undefined;
  }

  const readings: [string, Notation][] = [];
  const roles = assignRoles(table, plan, (column, role) => {
    const verdictOn = (digest: DigestData): Notation | undefined => {
      const { column: short, context } = standIn(column.name, digest);
      return readingOf(short, context, style);
    };
    const reading = judge(KEYS.role(column.name), verdictOn, () => false);
    if (reading) readings.push([column.name, reading]);
    warnOfReading(column.name, role, reading, warn);
    return column;
  });
  const again = (): Decision => ({ approach: { readings, thorough: [...thorough] } });
  const unsure = (): boolean => thorough.size > used.thorough.length;
  if (unsure() || JSON.stringify(readings) !== JSON.stringify(used.readings)) return again();
  if (refusal) throw new GbtError(refusal.code, refusal.template);

  const [target] = plan.targets;
  const labelsOf = (digest: DigestData): ReturnType<typeof inferLabels> => {
    const { column, context } = standIn(target, digest);
    return inferLabels([column], context);
  };
  const mayBeClasses = ({ classes }: ReturnType<typeof labelsOf>): boolean => classes !== undefined;
  const classes =
    plan.targets.length === 1 ? judge(KEYS.labels, labelsOf, mayBeClasses)?.classes : undefined;
  if (!plan.declaredClasses) warnIfQuantities(target, classes, "classes", warn);

  const written: string[] = [];
  const features = roles.features.flatMap(({ name }): Feature[] => {
    const verdictOn = (digest: DigestData): Feature[] => {
      const { column, context } = standIn(name, digest);
      const { categorical, missing } = plan;
      const inference = { ...context, style, categorical, missing, onWarning: warn };
      const found = allAtOnce(inferFeatures([column], inference)).features;
      if (found[0]?.notation && hasWords(digest)) written.push(name);
      return found;
    };
    const isText = ([feature]: Feature[]): boolean => !feature || feature.levels !== undefined;
    return judge(KEYS.feature(name), verdictOn, isText) ?? [];
  });
  if (unsure()) return again();
  if (features.length === 0) throw noFeatures(name);
  return {
    ...again(),
    encoding: { readings, written, schema: schemaOf(features, classes, plan, style) },
  };
}

/** Every column's name, in order of first appearance. */
function allNames({ sources }: Findings, warn: WarningHandler): string[] {
  const bySource = new Map<string, Set<string>>();
  for (const { source, names } of sources)
    bySource.set(source, new Set([...(bySource.get(source) ?? []), ...names]));
  const all = [...new Set(sources.flatMap(({ names }) => names))];
  for (const [source, names] of bySource) {
    const lacking = names.size > 0 && all.find((name) => !names.has(name));
    if (typeof lacking !== "string") continue;
    const other = sources.find(({ names }) => names.includes(lacking))?.source;
    const problem = `${source} has no column ${showColumn(lacking)}, which ${other} has`;
    if (sources.some((one) => one.source === source && one.headed))
      throw new GbtError("MISSING_COLUMN", `${problem}. Give all files the same columns.`);
    remark(warn, "COLUMN_MATCHING", `${problem}, so its values there are missing.`);
  }
  return all;
}
