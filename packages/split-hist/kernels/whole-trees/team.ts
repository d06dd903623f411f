// Takes a team of workspaces through a tree's steps. A step may begin once every member has finished
// the one before. Any thread may claim any member's step, so the tree never needs a thread that is not there.
import { recordAt, word, wordAddress } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  WORK_CLAIMED,
  WORK_FINISHED,
  WORK_TEAM,
  WORK_TEAM_SIZE,
  WORK_WORDS,
} from "../../src/whole-trees/layout";
import { takeStep } from "./grow";

/** In place of the steps that a member has finished, once its tree is complete. */
const COMPLETE: u32 = u32.MAX_VALUE;

/**
 * Works for this member first, and then for any that nobody has claimed, until `lastStep` is finished
 * or the tree is. It leaves after `patience` vain polls: whoever it waits for will go on alone.
 */
export function growTogether(
  scratch: usize,
  workspace: usize,
  request: usize,
  lastStep: u32,
  patience: u32,
): void {
  const team = word(workspace, WORK_TEAM);
  const end = recordAt(team, word(workspace, WORK_TEAM_SIZE), WORK_WORDS);
  for (let polls: u32 = 0; polls < patience; polls++) {
    let step = COMPLETE;
    for (let member = team; member < end; member += 4 * WORK_WORDS)
      step = min(step, atomic.load<u32>(wordAddress(member, WORK_FINISHED)));
    if (step > lastStep) return;
    let member = claim(workspace, step);
    for (let other = team; !member && other < end; other += 4 * WORK_WORDS)
      member = claim(other, step);
    if (!member) continue;
    const goesOn = takeStep(scratch, member, request, step);
    atomic.store<u32>(wordAddress(member, WORK_FINISHED), goesOn ? step + 1 : COMPLETE);
    polls = 0;
  }
}

/** Returns the member if its step was still to be had, and else 0. */
// @inline
function claim(member: usize, step: u32): usize {
  const claimed = wordAddress(member, WORK_CLAIMED);
  return atomic.load<u32>(claimed) === step && atomic.cmpxchg<u32>(claimed, step, step + 1) === step
    ? member
    : 0;
}
