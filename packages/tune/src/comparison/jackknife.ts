// The delete-a-group jackknife: an estimate's variance, from how it moves as each part of the data is left out.
import { random, randomKey } from "@gbt/core";

export type Bounds = readonly [lower: number, upper: number];

/** The 97.5% quantile of the normal distribution, and of Student's t for 1 to 9 degrees of freedom. */
const NORMAL = 1.959963985;
const STUDENT = [
  12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157,
];

/** Beyond the table, Fisher's expansion in 1 / degrees, which is right to five digits there. */
export function studentQuantile(degrees: number): number {
  if (degrees <= STUDENT.length) return STUDENT[degrees - 1] ?? NaN;
  const s = NORMAL * NORMAL;
  const terms = [
    1,
    (s + 1) / 4,
    ((5 * s + 16) * s + 3) / 96,
    (((3 * s + 19) * s + 17) * s - 15) / 384,
    ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160,
  ];
  return NORMAL * terms.reduceRight((sum, term) => term + sum / degrees);
}

/** 95% bounds. `without` has the estimate without each part in turn. NaN unless there are two or more, all finite. */
export function boundsOf(estimate: number, without: Float64Array): Bounds {
  const parts = without.length;
  const shift = without.reduce((sum, own) => sum + (own - estimate), 0) / parts;
  let squares = 0;
  for (const own of without) squares += (own - estimate - shift) * (own - estimate - shift);
  const reach = studentQuantile(parts - 1) * Math.sqrt((squares * (parts - 1)) / parts);
  return [estimate - reach, estimate + reach];
}

/** Deals so many units into parts of equal size, at random but the same each time. Gives each unit's part. */
export function randomParts(units: number, parts: number): Uint32Array {
  const key = randomKey(0, "jackknife");
  const own = new Uint32Array(units);
  for (let unit = 0; unit < units; unit++) {
    const other = Math.floor(random(key, unit) * (unit + 1));
    own[unit] = own[other];
    own[other] = unit % parts;
  }
  return own;
}
