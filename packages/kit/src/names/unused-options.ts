// No option is accepted and then ignored.
import { type Declarations, GbtError, type Objective, show, showOption } from "@gbt/core";
import { optionsOf } from "./factory.js";
import { FINDERS, finderParameters } from "./finders.js";
import { readByMetrics, type UncheckedMetrics } from "./metrics.js";
import { lossParameters, OBJECTIVES, OBJECTIVES_TAKING, type ObjectiveName } from "./objectives.js";
import { declarations } from "./parameters.js";

type Options = Readonly<Record<string, unknown>>;

/** One that is given its default changes nothing, and so passes: exported settings list them all. */
function refuseUnused(
  declared: Declarations,
  read: readonly string[],
  options: Options,
  where: string,
): void {
  const unused = Object.keys(declared).find(
    (name) =>
      !read.includes(name) &&
      options[name] !== undefined &&
      options[name] !== declared[name].default,
  );
  if (unused)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(unused)} has no use with ${where}. Leave it out.`,
    );
}

export function checkFinderOptions(options: Options): void {
  const method = (options.treeMethod ?? "hist") as keyof typeof FINDERS;
  refuseUnused(finderParameters, optionsOf(FINDERS[method]), options, `the tree method ${method}`);
}

/** `chosen` is the objective as it was given, or its name if it is built in. */
export function checkLossOptions(
  options: Options,
  chosen: ObjectiveName | Pick<Objective, "name">,
  metrics: UncheckedMetrics,
): void {
  const builtIn = typeof chosen === "string";
  const name = builtIn ? chosen : chosen.name;
  const read = [...(builtIn ? optionsOf(OBJECTIVES[chosen]) : []), ...readByMetrics(metrics)];
  refuseUnused(lossParameters, read, options, `${name} or its metrics`);
  for (const [setting, objectives] of Object.entries(builtIn ? OBJECTIVES_TAKING : {})) {
    if (
      objectives.includes(name) ||
      (options[setting] ?? declarations[setting].default) === declarations[setting].default
    )
      continue;
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(setting)} ${show(options[setting])} is for ${objectives.join(", ")}, not for ${name}. Leave it out.`,
    );
  }
}
