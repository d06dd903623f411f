// From what a scan found to a schema, by the rules for a table in memory.
import { GbtError, remark, type Schema, showColumn, type WarningHandler } from "@gbt/core";
import { inferClasses } from "../inference/classes.js";
import { type InferredFeature, inferFeature, remarkOnNotations } from "../inference/features.js";
import {
  type RoleReading,
  remarkOnReading,
  roleReading,
  withCodes,
} from "../inference/role-readings.js";
import { assignRoles, noFeatures, noRows, schemaOf, type TablePlan } from "../inference/roles.js";
import { Table } from "../tables/table.js";
import { type DigestData, digestColumn, hasPadding, hasWords, mergeDigests } from "./digest.js";
import { emptyColumn, KEYS, type ScanResult, type ScanSettings } from "./scan.js";

/** All that is needed to encode a batch. */
export interface Encoding {
  readonly readings: ScanSettings["readings"];
  readonly schema: Schema;
  /** How each of the schema's features is read. */
  readonly inferred: readonly InferredFeature[];
}

/** Without an encoding, the scan must be made again, under these settings. */
export interface Decision {
  readonly settings: ScanSettings;
  readonly encoding?: Encoding;
}

export function inferEncoding(
  name: string,
  result: ScanResult,
  plan: TablePlan,
  used: ScanSettings,
  warn: WarningHandler,
): Decision {
  const { style, refusal } = result;
  if (result.rows === 0) throw noRows(name);
  const table = new Table(allNames(result, warn).map(emptyColumn), 0, undefined, name);
  const thorough = new Set(used.thorough);

  /** Infers from a digest, unless it has too little detail for that; then the next will have all. */
  function inferFromDigest<Result>(
    key: string,
    inferFrom: (digest: DigestData) => Result,
    needsAll: (found: Result) => boolean,
  ): Result | undefined {
    const digest = result.digests.get(key) ?? mergeDigests([]);
    const whole = !digest.lumped && digest.skipped === 0;
    if (whole || !(hasPadding(digest) || (digest.skipped > 0 && hasWords(digest)))) {
      const found = inferFrom(digest);
      if (whole || !needsAll(found)) return found;
    }
    thorough.add(key);
    return undefined;
  }

  const readings: [string, RoleReading][] = [];
  const earlier = new Map(used.readings);
  const roles = assignRoles(table, plan, (column, role) => {
    const { name } = column;
    const inferFrom = (digest: DigestData): RoleReading => {
      const { column: short, context } = digestColumn(name, digest);
      return roleReading(short, context, style, role, plan);
    };
    // Whether digits are classes depends on how many different ones there are.
    const own =
      inferFromDigest(
        KEYS.role(name),
        inferFrom,
        ({ asText }) => !!asText && !plan.declaredClasses,
      ) ?? {};
    // The extent was measured under the earlier reading, and counts only if that still holds.
    const { codes: _, ...before } = earlier.get(name) ?? {};
    const extent = result.extents.get(name) ?? { held: [] };
    const settled = JSON.stringify(own) === JSON.stringify(before);
    const reading = settled ? withCodes(own, name, role, extent, plan) : own;
    readings.push([name, reading]);
    remarkOnReading(name, role, reading, extent, plan, warn);
    return column;
  });
  const again = (): Decision => ({ settings: { readings, thorough: [...thorough] } });
  const unsure = (): boolean => thorough.size > used.thorough.length;
  const changed = readings.some(
    ([name, reading]) => JSON.stringify(reading) !== JSON.stringify(earlier.get(name) ?? {}),
  );
  if (unsure() || changed) return again();
  if (refusal) throw new GbtError(refusal.code, refusal.template);

  const classesOf = (digest: DigestData): Schema["classes"] => {
    const { column, context } = digestColumn(plan.targets[0], digest);
    return inferClasses([column], context, plan.declaredClasses, warn);
  };
  const classes =
    plan.targets.length === 1 ? inferFromDigest(KEYS.labels, classesOf, Boolean) : undefined;

  const inference = { ...plan, style, onWarning: warn };
  const inferred = roles.features.flatMap(({ name }) => {
    const inferFrom = (digest: DigestData): InferredFeature | undefined => {
      const { column, context } = digestColumn(name, digest);
      return inferFeature(column, context, inference);
    };
    const isText = (found?: InferredFeature): boolean =>
      !found || found.feature.levels !== undefined;
    return inferFromDigest(KEYS.feature(name), inferFrom, isText) ?? [];
  });
  if (unsure()) return again();
  if (inferred.length === 0) throw noFeatures(name);
  remarkOnNotations(inferred, warn);
  const codes = readings.flatMap(([, reading]) => reading.codes ?? []);
  const features = inferred.map(({ feature }) => feature);
  const schema = schemaOf(table, features, classes, codes, plan, style);
  return { ...again(), encoding: { readings, inferred, schema } };
}

/** Every column's name, in order of first appearance. */
function allNames({ sources }: ScanResult, warn: WarningHandler): string[] {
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
