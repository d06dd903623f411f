// No option is accepted and then ignored.
import { GbtError, type Objective, type WarningHandler } from "@gbt/core";
import { type Declarations, remark, show, showOption } from "@gbt/core/internal";
import type { Model } from "@gbt/model";
import { FINDERS, finderParameters } from "./finders.js";
import { type MetricChoice, readByMetrics } from "./metrics.js";
import { lossParameters, OBJECTIVES, type ObjectiveName, TAKERS } from "./objectives.js";
import { declarations } from "./parameters.js";

type Options = Readonly<Record<string, unknown>>;

/** One that is given its default changes nothing, and so passes: exported settings list them all. */
function refuseIdle(
  declared: Declarations,
  read: readonly string[],
  options: Options,
  where: string,
): void {
  const idle = Object.keys(declared).find(
    (name) =>
      !read.includes(name) &&
      options[name] !== undefined &&
      options[name] !== declared[name].default,
  );
  if (idle)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(idle)} has no use with ${where}. Leave it out.`,
    );
}

export function checkFinderOptions(options: Options): void {
  const method = (options.treeMethod ?? "hist") as keyof typeof FINDERS;
  refuseIdle(finderParameters, FINDERS[method].reads, options, `the tree method ${method}`);
}

/** `chosen` is the objective as it was given, or its name if it is built in. */
export function checkLossOptions(
  options: Options,
  chosen: ObjectiveName | Pick<Objective, "name">,
  metrics: MetricChoice,
): void {
  const builtIn = typeof chosen === "string";
  const name = builtIn ? chosen : chosen.name;
  const read = [...(builtIn ? OBJECTIVES[chosen].reads : []), ...readByMetrics(metrics)];
  refuseIdle(lossParameters, read, options, `${name} or its metrics`);
  for (const [setting, takers] of Object.entries(builtIn ? TAKERS : {})) {
    if (
      takers.includes(name) ||
      (options[setting] ?? declarations[setting].default) === declarations[setting].default
    )
      continue;
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(setting)} ${show(options[setting])} is for ${takers.join(", ")}, not for ${name}. Leave it out.`,
    );
  }
}

/** These say how one call went, not how its trees were grown. */
const PER_CALL = ["rounds", "earlyStoppingRounds", "baseScore"];

/** Settings are not inherited, which is easy to miss. */
export function warnOfLapsedSettings(earlier: Model, now: Options, warn: WarningHandler): void {
  const defaults: Options = now.boosting === "gradient" ? { lambda: 0, minChildWeight: 0 } : {};
  const usual = (name: string): unknown =>
    defaults[name] ??
    (name === "maxDeltaStep" ? earlier.objective.parameters[name] : undefined) ??
    declarations[name].default;
  const lapsed = Object.entries(earlier.parameters).filter(
    ([name, value]) =>
      name in declarations &&
      !PER_CALL.includes(name) &&
      now[name] === undefined &&
      value !== usual(name),
  );
  if (lapsed.length === 0) return;
  const listed = lapsed.map(
    ([name, value]) => `${name} ${Array.isArray(value) ? "by round" : value}`,
  );
  remark(
    warn,
    "SETTINGS",
    `${showOption("initModel")} was trained with ${listed.join(", ")}. The new rounds take the defaults unless those are given again.`,
  );
}
