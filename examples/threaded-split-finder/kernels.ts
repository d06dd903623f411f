// AssemblyScript. A kernel's first parameter is its thread's scratch area, and a usize is an address in the arena.

/** An entry of a histogram: the i64 sums of gradients and of hessians. */
const ENTRY_BYTES: usize = 16;
/** A row's float32 gradient and hessian. */
const PAIR_BYTES: usize = 8;

/**
 * Adds some rows to one feature's histogram. `rows` lists `count` row numbers as u32, and `codes` has
 * each row's bin as a byte. The address of the scratch area, which no two threads share, goes to `thread`.
 */
export function sumRows(
  scratch: usize,
  rows: usize,
  count: usize,
  codes: usize,
  pairs: usize,
  gradScale: f64,
  hessScale: f64,
  histogram: usize,
  thread: usize,
): void {
  for (let i: usize = 0; i < count; i++) {
    const row = load<usize>(rows + 4 * i);
    const entry = histogram + usize(load<u8>(codes + row)) * ENTRY_BYTES;
    // Integer sums are the same in any order, and so on any number of threads.
    const grad = f64(load<f32>(pairs + row * PAIR_BYTES)) * gradScale;
    const hess = f64(load<f32>(pairs + row * PAIR_BYTES, 4)) * hessScale;
    store<i64>(entry, load<i64>(entry) + i64(nearest(grad)));
    store<i64>(entry, load<i64>(entry, 8) + i64(nearest(hess > 0 ? max(1, hess) : hess)), 8);
  }
  store<usize>(thread, scratch);
}
