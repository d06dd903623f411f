// `leaves` holds a float32 for each row: the number of its leaf. Pairs are eight bytes a row.

/** Adds the hessian of each row that the tree sampled to its leaf's i64 at `sums`. */
export function sumByLeaf(
  _scratch: usize,
  leaves: usize,
  rows: usize,
  pairs: usize,
  treePairs: usize,
  scale: f64,
  sums: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    if (load<f32>(treePairs + (row << 3), 4) === 0) continue;
    const sum = sums + (usize(load<f32>(leaves + (row << 2))) << 3);
    const hess = f64(load<f32>(pairs + (row << 3), 4)) * scale;
    store<i64>(sum, load<i64>(sum) + i64(ceil(hess)));
  }
}

/** Adds each row's leaf's float32 at `values` to its margin. Margins are `stride` bytes apart. */
export function addByLeaf(
  _scratch: usize,
  leaves: usize,
  rows: usize,
  values: usize,
  margins: usize,
  stride: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    const margin = margins + row * stride;
    const value = load<f32>(values + (usize(load<f32>(leaves + (row << 2))) << 2));
    store<f32>(margin, load<f32>(margin) + value);
  }
}
