// How far two samples of one population can differ by chance. `surprise` is −ln of the chance
// that is accepted of a false alarm. Each bound errs toward silence.

/** So many of so many rows. */
export type Rate = readonly [count: number, of: number];

export const shareOf = ([count, of]: Rate): number => count / of || 0;

/** Whether two rates differ: by Chernoff's bound, e to the minus their log-likelihood ratio. */
export function ratesDiffer(first: Rate, second: Rate, surprise: number): boolean {
  const pooled = shareOf([first[0] + second[0], first[1] + second[1]]);
  const term = (found: number, expected: number): number =>
    found > 0 ? found * Math.log(found / expected) : 0;
  const ratio = ([count, of]: Rate): number =>
    term(count, pooled * of) + term(of - count, (1 - pooled) * of);
  return ratio(first) + ratio(second) > surprise;
}

/** For the largest gap between two cumulative distributions: the bound of Dvoretzky, Kiefer and Wolfowitz. */
export function chanceGap(rows: number, otherRows: number, surprise: number): number {
  return Math.sqrt(((surprise + Math.LN2) / 2) * (1 / rows + 1 / otherRows));
}

/** For half the summed differences of these shares: a bound on its mean, and McDiarmid's on the rest. */
export function chanceVariation(
  shares: readonly number[],
  rows: number,
  otherRows: number,
  surprise: number,
): number {
  const spread = shares.reduce((all, share) => all + Math.sqrt(share * (1 - share)), 0);
  return (spread / 2 + Math.sqrt(surprise / 2)) * Math.sqrt(1 / rows + 1 / otherRows);
}
