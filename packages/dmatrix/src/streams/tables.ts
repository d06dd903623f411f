// Infers a schema from a stream of tables and encodes them by it, to what one table in memory would give.
import { GbtError, type Warning, type WarningHandler } from "@gbt/core";
import { isIncomplete, remarkOnOrigins, withOrigins } from "../inference/precision.js";
import type { TablePlan } from "../inference/roles.js";
import type { Table } from "../tables/table.js";
import type { StreamContext } from "../tables/table-stream.js";
import type { Collector } from "./collector.js";
import { Encoder } from "./encoder.js";
import { type Decision, type Encoding, inferEncoding } from "./infer-encoding.js";
import { KEYS, Scan, type ScanSettings } from "./scan.js";

const FIRST_BATCH_SCANS = 3;

/**
 * The first batch suggests an encoding, which is tried while the scan goes on. So where the rest
 * agrees with it, as numbers do, one pass is enough. Otherwise another encodes what the scan found.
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
    settings: { readings: [], thorough: [...plan.categorical].map(KEYS.feature) },
  };
  // A few looks at the first batch settle how its labels are read, and then what its columns are.
  for (let look = 0; look < FIRST_BATCH_SCANS && !decision.encoding; look++) {
    const { settings } = decision;
    const scan = new Scan(plan, settings);
    if (first) scan.add(first);
    const result = await scan.result(collective);
    decision =
      unlessRefused(() => inferEncoding(name, result, plan, settings, () => {})) ?? decision;
  }

  const guess = decision.encoding;
  let encoder = guess && new Encoder(guess, plan, context);
  let warnings: Warning[] = [];
  do {
    const settings: ScanSettings = decision.settings;
    const scan = new Scan(plan, settings);
    for await (const table of tables()) {
      scan.add(table);
      if (encoder && !unlessRefused(() => encoder?.add(table))) encoder = encoder.discard();
    }
    warnings = [];
    const result = await scan.result(collective);
    decision = inferEncoding(name, result, plan, settings, (_, warning) => warnings.push(warning));
    if (JSON.stringify(decision.encoding) !== JSON.stringify(guess)) encoder = encoder?.discard();
  } while (!decision.encoding);

  async function encoded(encoding: Encoding, thorough = false): Promise<Encoder> {
    encoder?.discard();
    const fresh = new Encoder(encoding, plan, context, thorough);
    for await (const table of tables()) fresh.add(table);
    return fresh;
  }
  const { encoding } = decision;
  encoder ??= await encoded(encoding);
  let roundings = await encoder.roundings(collective);
  if (roundings.some(isIncomplete)) {
    encoder = await encoded(encoding, true);
    roundings = await encoder.roundings(collective);
  }
  const features = encoding.schema.features.map((feature, index) =>
    withOrigins(feature, roundings[index]),
  );
  if (features.some(({ origins }) => origins))
    encoder = await encoded({ ...encoding, schema: { ...encoding.schema, features } });

  for (const warning of warnings) warn(warning.message, warning);
  remarkOnOrigins(features, warn);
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
