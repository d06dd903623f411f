/** An idle thread exits after this long, letting go of the last run's memory. */
export const IDLE_MILLISECONDS = 5000;
