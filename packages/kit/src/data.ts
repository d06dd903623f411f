export type { ColumnOf, Data } from "@gbt/dmatrix";
