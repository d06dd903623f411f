// What the regression's kernels read. They work on six problems at once, which share their rows and
// differ in the rows' weights: one without each fold, and one with all. "Lanes" are a float64 for
// each, side by side, and a "pair" is the two of them that one instruction takes.
//
//   offsets     u32 by row, and one more: where its terms start
//   terms       a u32 and a float32 for each: the term's number, and its factor
//   labels      float64, by row and then by target
//   rowWeights  lanes by row; 0 where a problem leaves the row out
//   weights     lanes, by term and then by target; the intercepts are one more term, which no row lists
//   gradient    likewise
//   loss        lanes
export const LANES = 6;
export const LANES_BYTES = 48;
export const PAIR_BYTES = 16;
export const TERM_BYTES = 8;
export const FACTOR_OFFSET = 4;

export const SQUARED = 0;
export const LOGISTIC = 1;
export const SOFTMAX = 2;
