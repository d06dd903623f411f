import { once } from "node:events";
import { mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default async function setup({ provide }) {
  // One folder outside the checkout for all the test files, so that they share packs and installs.
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "gbt-install-")));
  provide("scratch", scratch);
  // The registry of @gbt/*, which must never be asked for.
  const registry = createServer((_, response) => response.writeHead(403).end());
  await once(registry.listen(0, "127.0.0.1"), "listening");
  provide("refusingRegistry", `http://127.0.0.1:${registry.address().port}`);
  return () => {
    registry.close();
    return rm(scratch, { recursive: true, force: true });
  };
}
