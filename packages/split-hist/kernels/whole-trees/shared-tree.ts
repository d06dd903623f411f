// Takes the workspaces that share a tree through its steps. A step may begin once all have finished the
// one before. Any thread may claim any workspace's step, so the tree never needs a thread that is not there.
import { recordAt, word, wordAddress } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  WORK_CLAIMED,
  WORK_FINISHED,
  WORK_WORDS,
  WORK_WORKSPACE_COUNT,
  WORK_WORKSPACES,
} from "../../src/whole-trees/layout";
import { takeStep } from "./grow";

/** In place of the steps that a workspace has finished, once its tree is complete. */
const COMPLETE: u32 = u32.MAX_VALUE;

/**
 * Works for this workspace first, and then for any that nobody has claimed, until `lastStep` is finished
 * or the tree is. It leaves after `mostPolls` polls that find no step: whoever it waits for will go on alone.
 */
export function growSharedTree(
  scratch: usize,
  workspace: usize,
  request: usize,
  lastStep: u32,
  mostPolls: u32,
): void {
  const first = word(workspace, WORK_WORKSPACES);
  const end = recordAt(first, word(workspace, WORK_WORKSPACE_COUNT), WORK_WORDS);
  for (let polls: u32 = 0; polls < mostPolls; polls++) {
    let step = COMPLETE;
    for (let each = first; each < end; each += 4 * WORK_WORDS)
      step = min(step, atomic.load<u32>(wordAddress(each, WORK_FINISHED)));
    if (step > lastStep) return;
    let taken = claim(workspace, step);
    for (let other = first; !taken && other < end; other += 4 * WORK_WORDS)
      taken = claim(other, step);
    if (!taken) continue;
    const goesOn = takeStep(scratch, taken, request, step);
    atomic.store<u32>(wordAddress(taken, WORK_FINISHED), goesOn ? step + 1 : COMPLETE);
    polls = 0;
  }
}

/** Returns the workspace if its step was still to be had, and else 0. */
// @inline
function claim(workspace: usize, step: u32): usize {
  const claimed = wordAddress(workspace, WORK_CLAIMED);
  return atomic.load<u32>(claimed) === step && atomic.cmpxchg<u32>(claimed, step, step + 1) === step
    ? workspace
    : 0;
}
