// A node's features as a sample that is yet to be drawn. Listing half of a very wide table takes
// longer than searching a sparse node, so a finder that can draw the sample in a kernel never asks for the list.
import type { NodeQuery } from "./split-finder.js";

/** The `count` features of `from` whose draws are lowest, under `key` extended by `index`. */
export interface FeatureSample {
  readonly from: readonly number[];
  readonly count: number;
  readonly key: number;
  readonly index: number;
}

const samples = /* @__PURE__ */ new WeakMap<NodeQuery, FeatureSample>();

/** A query that calls `list` when its features are first read. */
export function sampledQuery(
  rest: Omit<NodeQuery, "features">,
  sample: FeatureSample,
  list: () => readonly number[],
): NodeQuery {
  let listed: readonly number[] | undefined;
  const query = {
    ...rest,
    get features(): readonly number[] {
      listed ??= list();
      return listed;
    },
  };
  samples.set(query, sample);
  return query;
}

/** A copy of a query has none, since its features may be other ones. */
export function sampleOf(query: NodeQuery): FeatureSample | undefined {
  return samples.get(query);
}
