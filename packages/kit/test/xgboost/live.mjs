import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const VERSION = "3.4.2";

/** What the real XGBoost makes of each case. */
export function runXGBoost(cases) {
  const python = process.env.GBT_PYTHON;
  if (!python) throw new Error(`Set GBT_PYTHON to a Python that has XGBoost ${VERSION}.`);
  const script = fileURLToPath(new URL("train.py", import.meta.url));
  const output = execFileSync(python, [script], {
    input: JSON.stringify(cases),
    maxBuffer: 2 ** 30,
  });
  const { version, results } = JSON.parse(output);
  if (version !== VERSION) throw new Error(`Expected XGBoost ${VERSION}, but found ${version}.`);
  return results;
}
