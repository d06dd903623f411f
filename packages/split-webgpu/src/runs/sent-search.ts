// Runs whose derivatives the CPU takes, and sends for each tree.
import type { Executor, SplitSearch } from "@gbt/core";
import { SentGradients } from "../rows/sent-gradients.js";
import { DeviceSearch, type SearchParts } from "../search/device-search.js";
import { PAIR_BYTES } from "../shaders/layout.js";
import { fetchedSearch } from "./fetched-histograms.js";
import {
  histogramsStay,
  openSession,
  type Setup,
  searchPartsOf,
  sendRows,
  treesAtOnce,
} from "./preparation.js";

export function prepareSearch(setup: Setup): Promise<SplitSearch> {
  const { data, context, settings } = setup;
  return openSession(async (session) => {
    if (!histogramsStay(setup, session))
      return fetchedSearch(await sendRows(session, setup, 1, []), session, settings, context);
    const parts = await searchPartsOf(session, setup, 1);
    return sentSearch(parts, treesAtOnce(data.rows, PAIR_BYTES, parts), context.executor);
  });
}

/** A search on the device, with room for so many `trees` at once. */
function sentSearch(parts: SearchParts, trees: number, executor: Executor): SplitSearch {
  const { data, session, wait } = parts;
  let made = 0;

  function make(): SplitSearch {
    const search = new DeviceSearch(parts);
    const sent = new SentGradients(search.rows, data, session, executor);
    made++;
    return {
      async startTree(gradients, features, root) {
        search.join();
        return search.start(await sent.send(gradients), features, root);
      },
      findSplits: (nodes) => search.findSplits(nodes),
      applySplits: (expansions) => search.applySplits(expansions),
      async finishTree(leaves, margins, output, outputs) {
        await wait.run((commands) =>
          sent.addLeaves(commands, leaves, margins.subarray(output), outputs),
        );
        search.leave();
      },
    };
  }

  return {
    ...make(),
    another: () => (made < trees ? make() : undefined),
    close: async () => session.close(),
  };
}
