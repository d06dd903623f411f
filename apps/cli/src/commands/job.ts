// The processes that run one command: just this one, or all that an MPI launcher started. Only the
// first of them prints and writes.
import type { Collective, Warning } from "@gbt/kit";
import { warn } from "../terminal/print.js";
import { withFlagNames } from "../terminal/spelling.js";

/** A failure that another process reports. */
export class ReportedElsewhere extends Error {}

export class Job {
  readonly collective?: Collective;
  readonly first: boolean;
  readonly #said = new Set<string>();
  #unsaid: string[] = [];

  constructor(collective?: Collective) {
    this.collective = collective;
    this.first = (collective?.rank ?? 0) === 0;
  }

  readonly warn = (plain: string, warning?: Warning): void => {
    const message = warning ? withFlagNames(warning) : plain;
    if (this.#said.has(message)) return;
    this.#said.add(message);
    if (this.first) warn(message);
    else this.#unsaid.push(message);
  };

  /** Has the first process print what only others have warned of. */
  async passOnWarnings(): Promise<void> {
    const parts = await this.collective?.allGather(Buffer.from(JSON.stringify(this.#unsaid)));
    this.#unsaid = [];
    for (const part of this.first ? (parts ?? []) : [])
      for (const message of JSON.parse(new TextDecoder().decode(part))) this.warn(message);
  }

  async total(count: number): Promise<number> {
    const sum = BigInt64Array.of(BigInt(count));
    await this.collective?.allReduce(sum);
    return Number(sum[0]);
  }
}

export async function inJob(mpi: boolean, work: (job: Job) => Promise<void>): Promise<void> {
  if (!mpi) {
    const { OMPI_COMM_WORLD_SIZE, PMI_SIZE = OMPI_COMM_WORLD_SIZE } = process.env;
    if (Number(PMI_SIZE) > 1)
      warn(
        `This is one of ${PMI_SIZE} MPI processes, but each trains by itself. To share the rows among them, give --mpi.`,
      );
    return work(new Job());
  }
  const { withMpi } = await import("@gbt/mpi");
  let first = true;
  await withMpi(
    (collective) => {
      first = collective.rank === 0;
      return work(new Job(collective));
    },
    { onWarning: warn },
  ).catch((cause) => {
    throw first ? cause : new ReportedElsewhere("", { cause });
  });
}
