import { readFileSync } from "node:fs";
import { caseOf, hashOf } from "./cases.mjs";

const recorded = JSON.parse(readFileSync(new URL("../fixtures/trees-1.json", import.meta.url)));

/** The number and options of each chosen case whose trees are not those recorded. */
export async function changedAmong(isChosen, grow) {
  const changed = [];
  let tried = 0;
  for (const [number, hash] of recorded.entries()) {
    const one = caseOf(number);
    if (!isChosen(one)) continue;
    tried++;
    if (hashOf(await grow(one)) !== hash) changed.push({ number, ...one.options });
  }
  if (tried === 0) throw new Error("No case was chosen.");
  return changed;
}
