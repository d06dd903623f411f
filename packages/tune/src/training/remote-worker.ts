// A worker on another thread, called through comlink.
import { GbtError, type Warning, type WarningHandler } from "@gbt/core";
import { type Failure, failureOf } from "@gbt/core/internal";
import type { MatrixData } from "@gbt/dmatrix";
import { type Model as AnyModel, Model, type ModelParts } from "@gbt/model";
import { runOnThread, type ThreadEntry, warnOfFailedThread } from "@gbt/runtime/internal";
import type { Remote } from "comlink";
import type { Learner } from "../learner.js";
import type { Scores } from "../scores.js";
import {
  type FoldMargins,
  type FoldWorker,
  type Job,
  LocalWorker,
  type Workload,
} from "./local-worker.js";

/** comlink would drop an error's code, and a handler of warnings would need a port of its own. */
interface Outcome<Value> {
  readonly value?: Value;
  readonly failure?: Failure;
  readonly warnings: readonly Warning[];
}

interface Service {
  advance(job: Job, round: number): Promise<Outcome<Scores>>;
  stop(id: number, wanted: boolean): Promise<Outcome<ModelParts | undefined>>;
  margins(job: Job, round: number): Promise<Outcome<FoldMargins>>;
  close(): Promise<Outcome<void>>;
}

type Placeless = Omit<MatrixData, "place">;

/** What a worker's thread is started with. Functions cannot cross, so the rows lose their places. */
export interface WorkerStart {
  readonly port: MessagePort;
  readonly workload: Omit<Workload, "data" | "heldOut"> & { data: Placeless; heldOut: Placeless };
}

export class RemoteWorker implements FoldWorker {
  readonly #port: MessagePort;
  readonly #service: Promise<{ remote: Remote<Service> }>;
  /** Rejects if the thread fails, and otherwise never settles. */
  readonly #failed: Promise<never>;
  readonly #warn: WarningHandler;
  readonly #fallback: FoldWorker;
  #heard = false;

  /** The thread must pass its task to `serveFolds`. If it never starts, its jobs go to `fallback`. */
  constructor(entry: ThreadEntry, workload: Workload, warn: WarningHandler, fallback: FoldWorker) {
    const { port1, port2 } = new MessageChannel();
    const [data, heldOut] = [workload.data, workload.heldOut].map(({ place: _, ...rest }) => rest);
    const start: WorkerStart = { port: port2, workload: { ...workload, data, heldOut } };
    this.#port = port1;
    this.#warn = warn;
    this.#fallback = fallback;
    this.#failed = runOnThread(entry, start, [port2]).then(() => new Promise<never>(() => {}));
    this.#failed.catch(() => {});
    // Loaded on first use: small jobs never need it.
    this.#service = import("comlink").then(({ wrap }) => ({ remote: wrap<Service>(port1) }));
  }

  advance(job: Job, round: number): Promise<Scores> {
    return this.#call((remote) => remote.advance(job, round)).catch((error) =>
      this.#instead(error).advance(job, round),
    );
  }

  async stop(id: number, wanted: boolean): Promise<AnyModel | undefined> {
    const parts = await this.#call((remote) => remote.stop(id, wanted)).catch((error) =>
      this.#instead(error).stop(id, wanted),
    );
    return parts && new Model(parts);
  }

  margins(job: Job, round: number): Promise<FoldMargins> {
    return this.#call((remote) => remote.margins(job, round)).catch((error) =>
      this.#instead(error).margins(job, round),
    );
  }

  async close(): Promise<void> {
    await this.#call((remote) => remote.close()).catch(() => {});
    this.#port.close();
  }

  /** A thread that has been heard from holds runs, which nobody else can take on. */
  #instead(error: unknown): FoldWorker {
    if (this.#heard) throw error;
    warnOfFailedThread(this.#warn, error);
    return this.#fallback;
  }

  async #call<Value>(ask: (remote: Remote<Service>) => Promise<Outcome<Value>>): Promise<Value> {
    const { remote } = await this.#service;
    const { value, failure, warnings } = await Promise.race([ask(remote), this.#failed]);
    this.#heard = true;
    for (const warning of warnings) this.#warn(warning.message, warning);
    if (!failure) return value as Value;
    throw failure.code ? new GbtError(failure.code, failure.template) : new Error(failure.template);
  }
}

/** The other end. Settles when it has been closed. */
export async function serveFolds({ port, workload }: WorkerStart, learner: Learner): Promise<void> {
  const { expose } = await import("comlink");
  const place = (row: number): string => `row index ${row}`;
  const [data, heldOut] = [workload.data, workload.heldOut].map((own) => ({ ...own, place }));
  const said: Warning[] = [];
  const worker = new LocalWorker({ ...workload, data, heldOut }, learner, {
    onWarning: (_, warning) => said.push(warning),
  });
  const outcome = <Value>(work: Promise<Value>): Promise<Outcome<Value>> =>
    work.then(
      (value) => ({ value, warnings: said.splice(0) }),
      (error) => ({ failure: failureOf(error), warnings: said.splice(0) }),
    );
  await new Promise<void>((leave) => {
    const service: Service = {
      advance: (job, round) => outcome(worker.advance(job, round)),
      stop: (id, wanted) => outcome(worker.stop(id).then((model) => (wanted ? model : undefined))),
      margins: (job, round) => outcome(worker.margins(job, round)),
      // The reply must be sent before the thread may sleep.
      close: () => outcome(worker.close()).finally(() => setTimeout(leave)),
    };
    expose(service, port);
  });
}
