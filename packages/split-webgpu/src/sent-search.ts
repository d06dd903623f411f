import type { Executor, SplitSearch } from "@gbt/core";
import { DeviceSearch, type SearchParts } from "./device-search.js";
import { SentGradients } from "./sent-gradients.js";

/** A search on the device for derivatives that the CPU takes. It has room for so many `trees` at once. */
export function sentSearch(parts: SearchParts, trees: number, executor: Executor): SplitSearch {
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
