const PAIR_BYTES: usize = 8;

/**
 * Rounds each hessian to a multiple of `unit`, a power of two, and a positive one to at least that.
 * May run over to a multiple of two rows.
 */
export function roundHessians(_scratch: usize, pairs: usize, rows: usize, unit: f64): void {
  const units = f64x2.splat(unit);
  const scales = f64x2.splat(1 / unit);
  const one = f64x2.splat(1);
  for (let at = pairs; at < pairs + rows * PAIR_BYTES; at += 2 * PAIR_BYTES) {
    const two = v128.load(at);
    const scaled = f64x2.mul(
      f64x2.promote_low_f32x4(v128.shuffle<u32>(two, two, 1, 3, 1, 3)),
      scales,
    );
    const positive = f64x2.gt(scaled, f64x2.splat(0));
    const whole = f64x2.nearest(v128.bitselect(f64x2.pmax(scaled, one), scaled, positive));
    const rounded = f32x4.demote_f64x2_zero(f64x2.mul(whole, units));
    v128.store(at, v128.shuffle<u32>(two, rounded, 0, 4, 2, 5));
  }
}
