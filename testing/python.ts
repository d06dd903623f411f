import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** Gives a script some cases as JSON, and parses what it prints. */
export function runPython(script, cases) {
  const python = process.env.GBT_PYTHON;
  if (!python)
    throw new Error("Set GBT_PYTHON to a Python with the peers that CONTRIBUTING.md lists.");
  return JSON.parse(
    execFileSync(python, [fileURLToPath(script)], {
      input: JSON.stringify(cases),
      maxBuffer: 2 ** 30,
    }),
  );
}
