import { type ErrorCode, GbtError } from "../messages/errors.js";
import { type Collective, gatherJson } from "./collective.js";

/** An error as plain data, for another thread or process. Only a `GbtError` has a code. */
export interface Failure {
  readonly name: string;
  readonly template: string;
  readonly code?: ErrorCode;
}

export function failureOf(error: Error): Failure {
  return error instanceof GbtError
    ? { name: error.name, template: error.template, code: error.code }
    : { name: error.name, template: error.message };
}

const guarded = new WeakSet<Collective>();

/**
 * Runs `work` so that if it throws in any process, it throws in all, and none waits for ever. Each
 * exchange starts by asking whether anyone has failed, and a process that has joins in just that.
 * Of several mistakes, all report the lowest rank's, which is the first in the data.
 */
export async function failTogether<Result>(
  collective: Collective,
  work: (collective: Collective) => Promise<Result>,
): Promise<Result> {
  if (collective.size === 1 || guarded.has(collective)) return work(collective);
  let inStep = true;

  async function exchange<Value>(call: () => Promise<Value>, own?: Error): Promise<Value> {
    inStep = false;
    const failures = BigInt64Array.of(own ? 1n : 0n);
    await collective.allReduce(failures);
    if (failures[0] > 0n) throw await firstFailure(collective, own);
    const value = await call();
    inStep = true;
    return value;
  }
  const guard: Collective = {
    rank: collective.rank,
    size: collective.size,
    sharing: collective.sharing,
    allReduce: (values) => exchange(() => collective.allReduce(values)),
    allGather: (bytes) => exchange(() => collective.allGather(bytes)),
  };
  guarded.add(guard);

  let result: Result;
  try {
    result = await work(guard);
  } catch (error) {
    if (!inStep) throw error;
    const own = error instanceof Error ? error : new Error(String(error));
    const first = await exchange(async () => own, own).catch((found) => found);
    throw error instanceof GbtError ? first : error;
  }
  return exchange(async () => result);
}

async function firstFailure(collective: Collective, own: Error | undefined): Promise<Error> {
  const all = await gatherJson<Failure | null>(collective, own ? failureOf(own) : null);
  const rank = all.findIndex(Boolean);
  if (own && rank === collective.rank) return own;
  const first = all[rank] as Failure;
  return first.code
    ? new GbtError(first.code, first.template)
    : Object.assign(new Error(`Rank ${rank} stopped: ${first.template}`), { name: first.name });
}
