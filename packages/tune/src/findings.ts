import type { Warning, WarningCode } from "@gbt/core";
import { messageOf } from "@gbt/core/internal";

/** What a check saw. One that cannot be settled without the user is a `GbtError` instead. */
export interface Finding extends Warning {
  /** Whether something was done about it, which one of its `options` overrules. */
  readonly kind: "action" | "remark";
}

/** The template is as for a `GbtError`. */
export function findingOf(kind: Finding["kind"], code: WarningCode, template: string): Finding {
  return { code, kind, ...messageOf(template) };
}

/** The words of a column's name, in lower case: "customerID" and "Customer id" have the same. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[\s!-/:-@[-`{-~]+/)
    .filter(Boolean);
}
