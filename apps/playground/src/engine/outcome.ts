// How the engine answers: errors and warnings cross to the page as data, so that it can offer their options.
import { GbtError, type Warning } from "@gbt/kit";

export interface Notice extends Pick<Warning, "template" | "options" | "columns"> {
  readonly level: "error" | "finding" | "note";
}

/** Without a value, the first notice is the error. */
export interface Outcome<Value> {
  readonly value?: Value;
  readonly notices: readonly Notice[];
}

export type OnWarning = (message: string, warning: Warning) => void;

export const QUIET = { onWarning: () => {} };

export function noticeOf(
  level: Notice["level"],
  { template, options, columns }: Omit<Notice, "level">,
): Notice {
  return { level, template, options, columns };
}

export function failure(message: string): Notice {
  return { level: "error", template: message, options: [], columns: [] };
}

export async function outcomeOf<Value>(
  work: (onWarning: OnWarning) => Promise<Value>,
): Promise<Outcome<Value>> {
  const said = new Map<string, Notice>();
  try {
    const value = await work((message, warning) =>
      said.set(message, noticeOf("kind" in warning ? "finding" : "note", warning)),
    );
    return { value, notices: [...said.values()] };
  } catch (error) {
    const notice =
      error instanceof GbtError ? noticeOf("error", error) : failure((error as Error).message);
    return { notices: [notice, ...said.values()] };
  }
}

/** What `work` gives, or the library's refusal. */
export function orRefusal<Value>(work: () => Value): Value | GbtError {
  try {
    return work();
  } catch (error) {
    if (error instanceof GbtError) return error;
    throw error;
  }
}

export function unlessRefused<Value>(work: () => Value): Value | undefined {
  const result = orRefusal(work);
  return result instanceof GbtError ? undefined : result;
}
