import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const VERSION = "3.4.2";

/** Gives a script some cases as JSON, and parses what it prints. */
export function runPython(script, cases) {
  const python = process.env.GBT_PYTHON;
  if (!python)
    throw new Error(`Set GBT_PYTHON to a Python that has XGBoost ${VERSION} and scikit-learn.`);
  return JSON.parse(
    execFileSync(python, [fileURLToPath(script)], {
      input: JSON.stringify(cases),
      maxBuffer: 2 ** 30,
    }),
  );
}

/** What the real XGBoost makes of each case. */
export function runXGBoost(cases) {
  const { version, results } = runPython(new URL("train.py", import.meta.url), cases);
  if (version !== VERSION) throw new Error(`Expected XGBoost ${VERSION}, but found ${version}.`);
  return results;
}
