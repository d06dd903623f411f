// Simulated search logs. A row is clicked if it is looked at, which depends on its position, and if it
// attracts, which depends on its true grade.
import { random, randomKey } from "@gbt/core";

export const FEATURES = ["a", "b", "c", "d", "e", "f"];
const ATTRACTION = [0.1, 0.16, 0.28, 0.52, 1];
const GRADE_CUTS = [-0.3, 0.6, 1.3, 2];

/** How the ranker that made the log scored a row. */
export const LOGGERS = {
  /** It trusts features that say nothing of the grade. */
  misled: (row, noise) => 0.5 * row.a + row.e + 0.5 * row.f + 0.5 * noise,
  /** It knows half of what matters, and never varies. */
  fixed: (row) => row.a + 0.5 * row.e,
  good: (row, noise) => row.a + 0.6 * row.b + 0.3 * row.e + 0.3 * noise,
};

export function clickLog({ queries, shown = 10, logger = "misled", decay = 1, seed = 0 }) {
  const key = randomKey(seed, "clicks");
  let draws = 0;
  const uniform = () => random(key, draws++);
  const normal = () => 2 * (uniform() + uniform() + uniform()) - 3;
  return Array.from({ length: queries }, (_, query) => {
    const scored = Array.from({ length: shown }, () => {
      const row = Object.fromEntries(
        FEATURES.map((name) => [name, Math.round(256 * normal()) / 256]),
      );
      const worth = 0.8 * row.a + 0.6 * row.b + 0.4 * row.c * row.d + 0.2 * normal();
      const grade = GRADE_CUTS.filter((cut) => worth > cut).length;
      return [LOGGERS[logger](row, normal()), { ...row, query, grade }];
    });
    return scored
      .sort(([a], [b]) => b - a)
      .map(([, row], at) => ({
        ...row,
        position: at + 1,
        click: +(uniform() < ATTRACTION[row.grade] / (at + 1) ** decay),
      }));
  }).flat();
}
