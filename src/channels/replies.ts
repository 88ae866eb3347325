// The results of calls to Slack and to Teams.
import pTimeout from "p-timeout";
import type { Reply } from "../delivery/channel.js";

export const CALL_TIMEOUT_MS = 10_000;

export type Failure = Exclude<Reply<unknown>, { kind: "ok" }>;

export function ok<Value>(value: Value): Reply<Value> {
  return { kind: "ok", value };
}

export function retry(code: string, retryAfterMs: number | null = null): Failure {
  return { kind: "retry", code, retryAfterMs };
}

/** The platform refuses our credentials or our app, so the call is retried until an admin fixes that. */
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

/** Gives up waiting after `milliseconds`, as a failure to retry. The call itself carries on. */
export function orTimeout<Value>(
  call: Promise<Reply<Value>>,
  milliseconds: number,
): Promise<Reply<Value>> {
  return pTimeout(call, { milliseconds, fallback: () => retry("timeout") });
}
