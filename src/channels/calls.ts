// What calls to Slack and to Teams have in common.
import { errorFields, type Log } from "../travel/log.js";
import type { Call } from "../delivery/channel.js";

export const CALL_TIMEOUT_MS = 10_000;
/** Half of the three seconds in which Slack wants an acknowledgement. */
const ERRAND_WAIT_MS = 1500;

export type Failure = Exclude<Call<unknown>, { kind: "ok" }>;

export function ok<Value>(value: Value): Call<Value> {
  return { kind: "ok", value };
}

export function retry(code: string, retryAfterMs: number | null = null): Failure {
  return { kind: "retry", code, retryAfterMs };
}

/** The platform refuses our credentials or our app, so the call is made again once that is mended. */
export function appRefused(code: string): Failure {
  return { kind: "retry", code, retryAfterMs: null, cause: "app" };
}

export function unreachable(code: string): Failure {
  return { kind: "refused", code, unreachable: true };
}

/** A 412 is Teams' answer to two writes at once in one conversation. */
export function httpFailure(status: number, code: string, retryAfter?: string | null): Failure {
  if (status === 401 || status === 403) return appRefused(code);
  if (status < 500 && ![408, 412, 429].includes(status)) return { kind: "refused", code };
  const seconds = Number.parseFloat(retryAfter ?? "");
  return retry(code, seconds >= 0 ? Math.ceil(seconds * 1000) : null);
}

/** Calls made in answer to a request, such as a note to whoever clicked. */
export type Errands = {
  /** Never rejects, and holds up an acknowledgement only briefly: a slow errand carries on. */
  run(name: string, errand: () => Promise<Call<unknown>>): Promise<void>;
  finish(): Promise<void>;
};

export function openErrands(log: Log): Errands {
  const running = new Set<Promise<void>>();
  async function attempt(name: string, errand: () => Promise<Call<unknown>>): Promise<void> {
    try {
      const result = await errand();
      if (result.kind !== "ok") log.warn({ errand: name, code: result.code }, "A reply was lost");
    } catch (error) {
      log.warn({ errand: name, ...errorFields(error) }, "A reply was lost");
    }
  }
  return {
    run(name, errand) {
      const attempted = attempt(name, errand).finally(() => running.delete(attempted));
      running.add(attempted);
      return within(ERRAND_WAIT_MS, attempted, undefined);
    },
    async finish() {
      await Promise.all(running);
    },
  };
}

/** The promise's value, or `late` if it takes longer. The work itself carries on. */
export async function within<Value>(
  limitMs: number,
  promise: Promise<Value>,
  late: Value,
): Promise<Value> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<Value>((resolve) => {
    timer = setTimeout(resolve, limitMs, late);
  });
  try {
    return await Promise.race([promise, deadline]);
  } finally {
    clearTimeout(timer);
  }
}
