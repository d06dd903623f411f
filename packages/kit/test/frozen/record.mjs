// Prints the hash of each case's trees, as a built checkout of a release grows them:
//   node record.mjs CHECKOUT > ../fixtures/trees-1.json
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { CASES, caseOf, hashOf } from "./cases.mjs";

const kit = await import(pathToFileURL(resolve(process.argv[2], "packages/kit/dist/index.js")));
const hashes = [];
for (let number = 0; number < CASES; number++) {
  const { matrix, options } = caseOf(number);
  hashes.push(hashOf(await kit.train(matrix(kit), { ...options, threads: 1 })));
}
console.log(JSON.stringify(hashes, null, 0).replaceAll(/((?:"\w+",){6})/g, "$1\n"));
