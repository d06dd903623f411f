// A Newton step divides by curvature, which a straight or concave loss lacks. In a round where many
// rows lack it, the loss is smoothed as the quantile loss is. A row's hessian is then the slope of the
// gradient's chord between the two margins that lie as far from its label as its own does. The kink at
// the label is rounded, and both derivatives are scaled to give the hessians a size of about 1.
import {
  type Derivatives,
  exponentOf,
  log,
  powerOfTwo,
  type RowBlock,
  random,
  type SideValues,
  sideReader,
} from "@gbt/core";

/** One row's loss, around one margin. `reach` is the distance from there within which it has no kink. */
export interface LossShape {
  slope(margin: number, label: number, side: SideValues, reach: number): number;
  curvature(margin: number, label: number, side: SideValues, reach: number): number;
  /** A row is flat if its Newton step would be this many times too long. */
  readonly overshoot: number;
}

/** At most so many rows are looked at in a round, which is smoothed if over this share of them are flat. */
const SAMPLE_ROWS = 256;
const FLAT_SHARE = 1 / 8;
/** The kink is rounded over this share of the residuals' scale. */
const SMOOTHING = 0.04;

// An output's counts: the flat rows, then histograms by power of two of the residuals' sizes and of
// the gradient's rises along the chords.
const OCTAVES = 256;
const FLAT = 0;
const RESIDUALS = 1;
const RISES = RESIDUALS + OCTAVES;
const COUNTS = RISES + OCTAVES;

const octaveOf = (size: number): number =>
  Math.max(0, Math.min(OCTAVES - 1, exponentOf(size) + OCTAVES / 2));

/** The mean of the square roots, squared, is a scale that outliers barely move. */
function summaryOf(counts: ArrayLike<number>, start: number): { rows: number; scale: number } {
  let [rows, roots] = [0, 0];
  for (let octave = 0; octave < OCTAVES; octave++) {
    const count = counts[start + octave];
    rows += count;
    if (count > 0) roots += count * Math.sqrt(Math.SQRT2 * powerOfTwo(octave - OCTAVES / 2));
  }
  return { rows, scale: (roots / rows) * (roots / rows) };
}

interface Scales {
  /** Of the rounded kink, on each side. */
  readonly width: number;
  readonly factor: number;
}

/** Undefined if this output has curvature enough. */
function scalesOf(counts: ArrayLike<number>, output: number): Scales | undefined {
  const start = output * COUNTS;
  if (!(counts[start + FLAT] > 0)) return undefined;
  const residuals = summaryOf(counts, start + RESIDUALS);
  if (counts[start + FLAT] <= FLAT_SHARE * residuals.rows) return undefined;
  const rises = summaryOf(counts, start + RISES);
  return { width: SMOOTHING * residuals.scale, factor: residuals.scale / rises.scale };
}

export interface Smoothing {
  /** For the objective's `tally`. */
  readonly length: number;
  add(block: RowBlock, counts: Float64Array): void;
  /** Whether each output is flat at these margins, which must be of all the rows. */
  flatAt(block: RowBlock): boolean[];
  /** Fills an output's derivatives if it is smoothed in this round, and says whether it was. */
  fill(block: RowBlock, output: number, out: Derivatives): boolean;
}

/** For a loss with one label for each margin. */
export function smoothingOf(shape: LossShape, link: "identity" | "exp"): Smoothing {
  /** The margin that predicts the label. If there is none, a distance of 1 stands in. */
  const centreOf = (label: number, margin: number): number =>
    link === "identity" ? label : label > 0 ? log(label) : margin - 1;

  /** The gradient at a margin, and its rise along the chord. A loss may be undefined at the far end. */
  function chordOf(
    margin: number,
    centre: number,
    reach: number,
    label: number,
    side: SideValues,
  ): [slope: number, rise: number] {
    const low = shape.slope(centre - reach, label, side, reach);
    const high = shape.slope(centre + reach, label, side, reach);
    const along = (margin - centre + reach) / (2 * reach);
    if (along > 0 && along < 1) {
      const slope = low + along * (high - low);
      if (Number.isFinite(slope)) return [slope, Math.max(high - low, Math.abs(slope))];
    }
    const near = margin > centre ? high : low;
    const slope = Number.isFinite(near)
      ? near
      : shape.slope(margin, label, side, Math.abs(margin - centre) || reach);
    return [
      slope,
      Number.isFinite(high - low) ? Math.max(high - low, Math.abs(slope)) : Math.abs(slope),
    ];
  }

  function count(margin: number, label: number, side: SideValues, counts: Float64Array): void {
    const centre = centreOf(label, margin);
    const reach = Math.abs(margin - centre);
    if (!(reach > 0)) return;
    const [slope, rise] = chordOf(margin, centre, reach, label, side);
    if (!(rise > 0 && rise < Infinity)) return;
    const localRise = reach * shape.curvature(margin, label, side, reach);
    counts[FLAT] += +(shape.overshoot * localRise < Math.min(rise / 2, Math.abs(slope)));
    counts[RESIDUALS + octaveOf(reach)]++;
    counts[RISES + octaveOf(rise)]++;
  }

  function add(block: RowBlock, counts: Float64Array): void {
    const { margins, labels, outputs, offset, totalRows, key } = block;
    const sideAt = sideReader(block.side);
    // One row is drawn from each run of so many, however they are divided among blocks.
    const stride = Math.ceil(totalRows / SAMPLE_ROWS);
    const rows = margins.length / outputs;
    for (let run = Math.floor(offset / stride); run * stride < offset + rows; run++) {
      const row = run * stride + Math.floor(random(key, run) * stride) - offset;
      if (row < 0 || row >= rows) continue;
      for (let output = 0, at = row * outputs; output < outputs; output++, at++) {
        try {
          count(margins[at], labels[at], sideAt(row), counts.subarray(output * COUNTS));
        } catch {
          // The loss need not be defined at the chord's far end. At the row's own margin, it will throw again.
        }
      }
    }
  }

  return {
    length: COUNTS,
    add,
    flatAt(block) {
      const counts = new Float64Array(COUNTS * block.outputs);
      add(block, counts);
      return Array.from({ length: block.outputs }, (_, output) => !!scalesOf(counts, output));
    },
    fill({ margins, labels, outputs, side, counts }, output, { grad, hess }) {
      const scales = counts && scalesOf(counts, output);
      if (!scales) return false;
      const sideAt = sideReader(side);
      for (let row = 0, at = output; at < margins.length; row++, at += outputs) {
        const centre = centreOf(labels[at], margins[at]);
        const reach = Math.max(Math.abs(margins[at] - centre), scales.width);
        const [slope, rise] = chordOf(margins[at], centre, reach, labels[at], sideAt(row));
        grad[at] = scales.factor * slope;
        hess[at] = (scales.factor * rise) / (2 * reach);
      }
      return true;
    },
  };
}

type RowFunction<Result> = (margin: number, label: number, side: SideValues) => Result;

/** Differences take steps of this share of the reach, so they suit labels of any size. */
const STEP = 1 / 64;

export function shapeOfLoss(loss: RowFunction<number>): LossShape {
  return {
    overshoot: 8,
    slope(margin, label, side, reach) {
      const step = STEP * reach;
      return (loss(margin + step, label, side) - loss(margin - step, label, side)) / (2 * step);
    },
    curvature(margin, label, side, reach) {
      const step = STEP * reach;
      const ends = loss(margin + step, label, side) + loss(margin - step, label, side);
      return (ends - 2 * loss(margin, label, side)) / (step * step);
    },
  };
}

/** A hessian that its author has chosen is kept unless it is next to none. */
export function shapeOfDerivatives(derivatives: RowFunction<readonly [number, number]>): LossShape {
  return {
    overshoot: 1024,
    slope: (margin, label, side) => derivatives(margin, label, side)[0],
    curvature: (margin, label, side) => derivatives(margin, label, side)[1],
  };
}
