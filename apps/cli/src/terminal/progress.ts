import type { RoundReport } from "@gbt/kit";
import { formatScore, printable, truncated } from "./print.js";

const BAR_CELLS = 24;
const REDRAW_MILLISECONDS = 80;
const CLEAR_LINE = "\r\x1b[K";

type Terminal = Pick<NodeJS.WriteStream, "isTTY" | "columns" | "write">;

/** One line that is redrawn in place. It writes nothing unless the stream is a terminal. */
export class Progress {
  readonly #terminal: Terminal;
  #first?: { readonly round: number; readonly at: number };
  #drawnAt = -Infinity;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  show(text: string): void {
    const { isTTY, columns } = this.#terminal;
    // A line that wrapped could not be erased.
    if (isTTY) this.#terminal.write(CLEAR_LINE + truncated(printable(text), (columns || 80) - 1));
  }

  round({ round, rounds, scores }: RoundReport): void {
    const now = performance.now();
    this.#first ??= { round, at: now };
    if (now - this.#drawnAt < REDRAW_MILLISECONDS) return;
    this.#drawnAt = now;

    const filled = Math.round((BAR_CELLS * round) / rounds);
    const parts = [`${"█".repeat(filled)}${"░".repeat(BAR_CELLS - filled)} ${round}/${rounds}`];
    // The first round's time includes binning, so it says nothing of the rest.
    if (round > this.#first.round) {
      const seconds =
        (((now - this.#first.at) / (round - this.#first.round)) * (rounds - round)) / 1000;
      parts.push(
        seconds < 120 ? `${Math.ceil(seconds)} s left` : `${Math.round(seconds / 60)} min left`,
      );
    }
    for (const [name, byMetric] of Object.entries(scores)) {
      for (const [metric, score] of Object.entries(byMetric))
        parts.push(`${name} ${metric} ${formatScore(score)}`);
    }
    this.show(parts.join("  "));
  }

  clear(): void {
    this.show("");
  }
}

/** Shows the line on standard error while `work` runs. */
export async function withProgress<Result>(
  work: (progress: Progress) => Promise<Result>,
  shown = true,
): Promise<Result> {
  const progress = new Progress(
    shown ? process.stderr : { isTTY: false, columns: 0, write: () => true },
  );
  try {
    return await work(progress);
  } finally {
    progress.clear();
  }
}
