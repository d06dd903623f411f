// How the library's messages name options on the command line.
import { spellMessage, type Warning } from "@gbt/kit";
import type { Command } from "commander";

let running: Command | undefined;

/** From now on, messages are for someone who typed this command. */
export function spellFor(command: Command): void {
  running = command;
}

/** The flag for one of the library's options. */
export function flagOf(option: string): string {
  const name = option === "collective" ? "mpi" : option;
  return `--${name.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)}`;
}

export function withFlagNames(message: Pick<Warning, "template">): string {
  return spellMessage(message, (option) => {
    const flag = flagOf(option);
    const takes = ({ options }: Command): boolean => options.some(({ long }) => long === flag);
    if (!running || takes(running)) return flag;
    const other = running.parent?.commands.find(takes);
    return other ? `gbt ${other.name()}'s ${flag}` : `the library's ${option}`;
  });
}
