import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { LAUNCHERS } from "../../../scripts/mpirun.mjs";

test.each(Object.keys(LAUNCHERS))("%s sums and gathers exactly", (family) => {
  const [command, ...flags] = LAUNCHERS[family](3);
  const script = fileURLToPath(new URL("exchange.mjs", import.meta.url));
  const said = execFileSync(command, [...flags, process.execPath, script], {
    encoding: "utf8",
    timeout: 60_000,
  });
  expect(said).toBe("exchanged\n");
});
