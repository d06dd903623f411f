import type { TreeGradients } from "@gbt/core";

/** Changes the pairs in place, and gives them with their scales. */
export type RowDraw = (gradients: TreeGradients, key: number) => Promise<TreeGradients>;
