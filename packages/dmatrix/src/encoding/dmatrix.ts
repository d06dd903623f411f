import { GbtError, type Schema, show } from "@gbt/core";
import type { TableOptions } from "../inference/options.js";
import { denseValues, type MatrixData } from "../matrices/matrix-data.js";
import { isNested, type TableLike, toTable } from "../tables/memory-table.js";
import type { Table } from "../tables/table.js";
import { type Csr, type CsrOptions, csrData } from "./csr.js";
import { type DenseOptions, denseData, nestedData } from "./dense.js";
import { tableData } from "./table-data.js";

/** The contents of a matrix. Refuses anything that is not one. */
export let dataOf: (matrix: DMatrix) => MatrixData;
/** A matrix of these contents, which are neither copied nor checked. */
export let matrixOf: (data: MatrixData) => DMatrix;

/** Features as float32, with their labels, weights, groups and base margins. There is nothing to dispose. */
export class DMatrix {
  readonly #data: MatrixData;

  private constructor(data: MatrixData) {
    if (!data?.schema) {
      throw new GbtError(
        "INVALID_SHAPE",
        "Make a DMatrix with DMatrix.dense() or DMatrix.fromTable().",
      );
    }
    this.#data = data;
  }

  static {
    matrixOf = (data) => new DMatrix(data);
    dataOf = (matrix) => {
      if (matrix instanceof DMatrix) return matrix.#data;
      throw new GbtError(
        "INVALID_SHAPE",
        `Expected a DMatrix, but got ${show(matrix)}. Use DMatrix.dense() or DMatrix.fromTable().`,
      );
    };
  }

  /**
   * Wraps row-major values, in which NaN and null are missing.
   * A Float32Array is used in place, not copied: leave it unchanged while the matrix is in use.
   */
  static dense(values: ArrayLike<number | null | undefined>, options: DenseOptions): DMatrix;
  /** Copies an array of rows. */
  static dense(
    rows: readonly ArrayLike<number | null | undefined>[],
    options?: Partial<DenseOptions>,
  ): DMatrix;
  static dense(values: ArrayLike<unknown>, options?: Partial<DenseOptions>): DMatrix {
    return new DMatrix(
      isNested(values)
        ? nestedData(values as number[][], options)
        : denseData(values as ArrayLike<number>, options as DenseOptions),
    );
  }

  /**
   * Wraps compressed sparse rows. Typed arrays of 32-bit entries are used in place if each row's
   * indices ascend: leave them unchanged while the matrix is in use.
   */
  static csr(entries: Csr, options: CsrOptions): DMatrix {
    return new DMatrix(csrData(entries, options));
  }

  /** Encodes a table, row objects or columns. Text columns become categorical features. */
  static fromTable(table: TableLike, options: TableOptions = {}): DMatrix {
    return new DMatrix(tableData(table, options));
  }

  get rows(): number {
    return this.#data.rows;
  }

  get columns(): number {
    return this.#data.schema.features.length;
  }

  get schema(): Schema {
    return this.#data.schema;
  }

  /** Labels per row. */
  get targets(): number {
    return this.#data.targets ?? 1;
  }

  /** Row-major numbers, or indices into `schema.classes`. */
  get labels(): Float32Array | undefined {
    return this.#data.labels;
  }

  get weights(): Float32Array | undefined {
    return this.#data.weights;
  }

  /** Row-major; NaN is missing, categories are codes, and a feature with origins has positions. A sparse matrix is spelled out each time. */
  get values(): Float32Array {
    return denseValues(this.#data);
  }
}

/** The data as a table. Nothing for a DMatrix or an array of arrays, which have no cells by name. */
export function tableIfAny(data: DMatrix | TableLike): Table | undefined {
  return data instanceof DMatrix || isNested(data) ? undefined : toTable(data);
}
