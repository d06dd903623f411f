import type { ColumnProfile, Profile } from "../types.js";
import { finite, integer, list, optional, type Reader, record } from "./readers.js";

const MOST_VALUES = 256;

export function profileReader(features: number): Reader<Profile> {
  return (value, place) => {
    const count = integer(0, (value as Profile | null)?.rows ?? 0);
    const column: Reader<ColumnProfile> = (own, at) => {
      const length = (own as ColumnProfile | null)?.values?.length;
      return record<ColumnProfile>({
        missing: count,
        values: list(finite, 0, MOST_VALUES),
        counts: list(count, length, length),
        mode: optional(list(finite, 2, 2)),
        median: optional(finite),
        singles: optional(count),
      })(own, at);
    };
    return record<Profile>({
      rows: integer(1, Infinity),
      columns: list(column, features, features),
    })(value, place);
  };
}
