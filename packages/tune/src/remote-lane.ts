// A lane on another thread. Requests and replies pass over a port, and each reply carries its request's number.

import { GbtError, type Warning, type WarningHandler } from "@gbt/core";
import { type Failure, failureOf, remark } from "@gbt/core/internal";
import { lendThread, type ThreadEntry } from "@gbt/runtime/internal";
import {
  type Job,
  type Lane,
  type Learner,
  LocalLane,
  type Scores,
  type Workload,
} from "./lane.js";

type Request = { readonly job: Job; readonly round: number } | { readonly stop: number } | "close";
type Reply =
  | { readonly warning: Warning }
  | {
      readonly number: number;
      readonly scores?: Scores;
      readonly failure?: Failure;
    };

/** What a lane's thread is started with. Functions cannot cross, so the rows lose their places. */
export interface LaneStart {
  readonly port: MessagePort;
  readonly workload: Omit<Workload, "data"> & { readonly data: Omit<Workload["data"], "place"> };
}

export class RemoteLane implements Lane {
  readonly #port: MessagePort;
  readonly #left: Promise<void>;
  readonly #warn: WarningHandler;
  readonly #standIn: Lane;
  readonly #waiting = new Map<number, (reply: Extract<Reply, { number: number }>) => void>();
  #sent = 0;
  #heard = false;

  /** The thread must pass its task to `serveLane`. If it never starts, its jobs go to `standIn`. */
  constructor(entry: ThreadEntry, workload: Workload, warn: WarningHandler, standIn: Lane) {
    const { port1, port2 } = new MessageChannel();
    const { place: _, ...data } = workload.data;
    this.#port = port1;
    this.#warn = warn;
    this.#standIn = standIn;
    this.#left = lendThread(
      entry,
      { port: port2, workload: { ...workload, data } } satisfies LaneStart,
      [port2],
    );
    this.#left.catch(() => {});
    port1.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      this.#heard = true;
      if ("warning" in reply) warn(reply.warning.message, reply.warning);
      else this.#waiting.get(reply.number)?.(reply);
    };
  }

  advance(job: Job, round: number): Promise<Scores> {
    return this.#ask({ job, round }).catch((error) => this.#instead(error).advance(job, round));
  }

  async stop(id: number): Promise<undefined> {
    await this.#ask({ stop: id }).catch((error) => this.#instead(error).stop(id));
  }

  async close(): Promise<void> {
    await this.#ask("close").catch(() => {});
    this.#port.close();
  }

  /** A thread that has been heard from holds runs, which nobody else can take on. */
  #instead(error: unknown): Lane {
    if (this.#heard) throw error;
    remark(
      this.#warn,
      "RESOURCES",
      `A worker thread failed, so the folds use fewer threads: ${error}`,
    );
    return this.#standIn;
  }

  #ask(request: Request): Promise<Scores> {
    const number = this.#sent++;
    return new Promise((resolve, reject) => {
      this.#waiting.set(number, ({ scores = [], failure }) => {
        this.#waiting.delete(number);
        if (!failure) resolve(scores);
        else
          reject(
            failure.code
              ? new GbtError(failure.code, failure.template)
              : new Error(failure.template),
          );
      });
      this.#left.catch(reject);
      this.#port.postMessage({ number, request });
    });
  }
}

/** The other end: runs until the port is closed. */
export function serveLane({ port, workload }: LaneStart, learner: Learner): Promise<void> {
  const reply = (message: Reply): void => port.postMessage(message);
  const data = { ...workload.data, place: (row: number) => `row index ${row}` };
  const lane = new LocalLane({ ...workload, data }, learner, {
    onWarning: (_, warning) => reply({ warning }),
  });
  return new Promise((leave) => {
    port.onmessage = async ({
      data: { number, request },
    }: MessageEvent<{ number: number; request: Request }>) => {
      try {
        if (request === "close") await lane.close();
        else if ("stop" in request) await lane.stop(request.stop);
        else return reply({ number, scores: await lane.advance(request.job, request.round) });
        reply({ number });
      } catch (error) {
        reply({ number, failure: failureOf(error as Error) });
      }
      if (request === "close") leave();
    };
  });
}
