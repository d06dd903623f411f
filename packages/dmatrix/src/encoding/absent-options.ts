import { type AbsentParameters, refuseListed } from "@gbt/core/internal";

/** The options of XGBoost's DMatrix that gbt does not have. */
export const ABSENT_DATA_OPTIONS: AbsentParameters = [
  [
    ["enable_categorical", "feature_types"],
    "Text columns are always categories; list any others in categorical.",
  ],
];

/** `name` is in snake_case. */
export function refuseAbsentOption(name: string): void {
  refuseListed(ABSENT_DATA_OPTIONS, name);
}
