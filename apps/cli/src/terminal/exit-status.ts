export const EXIT = {
  badData: 1,
  badUsage: 2,
  /** The command worked, and what it was asked to check does not hold. */
  checkFailed: 3,
  interrupted: 130,
};
