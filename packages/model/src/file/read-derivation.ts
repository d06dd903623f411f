import type { Feature } from "@gbt/core";
import { derivedWidth, FORMULAS } from "../rows/derive.js";
import type { Derivation } from "../types.js";
import {
  checked,
  distinct,
  finite,
  integer,
  list,
  object,
  oneOf,
  type Reader,
  record,
} from "./readers.js";

/** The most keys of one derivation, and the most features that it gives. */
export const DERIVED_LIMITS = { keys: 1 << 18, width: 32 };

export const absent = checked<never>("absent", (value) => value === undefined);

/** What a field must be depends on the kind, and on the fields before it. */
export function derivationReader(features: readonly Feature[]): Reader<Derivation> {
  return (value, place) => {
    const given = object(value, place) as unknown as Derivation;
    const { kind, columns, keys } = given;
    const isTable = kind === "table";
    const isLinear = kind === "linear";
    const formula = (FORMULAS as Record<string, { length: number } | undefined>)[kind];
    const column = checked<number>("a column of the right type", (index) => {
      const feature = Number.isInteger(index) && features[index as number];
      return (
        feature && (isLinear || (!feature.content && isTable === (feature.levels !== undefined)))
      );
    });
    const sized =
      (length: () => number): Reader<number[]> =>
      (own, at) =>
        list(finite, length(), length())(own, at);
    const entries = (): number => keys?.length ?? (features[columns[0]].levels as number) + 1;
    return record<Derivation>({
      kind: oneOf(["table", "linear", ...Object.keys(FORMULAS)]) as Reader<Derivation["kind"]>,
      columns: distinct(
        list(column, formula?.length ?? 1, formula?.length ?? (isTable ? 2 : Infinity)),
      ),
      scales: isLinear ? sized(() => 2 * columns.length) : absent,
      base: formula ? absent : list(finite, 1, DERIVED_LIMITS.width),
      keys:
        formula || (isTable && columns?.length === 1)
          ? absent
          : distinct(list(integer(0, 2 ** 48), 0, DERIVED_LIMITS.keys)),
      values: formula ? absent : sized(() => entries() * derivedWidth(given)),
    })(value, place);
  };
}
