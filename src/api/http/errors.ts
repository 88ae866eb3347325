// What the API, SCIM and the console all do with a request that cannot be served.
import { errorFields, type Log } from "../../travel/log.js";

/** Its message is shown to whoever asked. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function badInput(message: string): HttpError {
  return new HttpError(400, "bad_input", message);
}

/** Logs an error whose message is not meant for the caller, and gives what to say instead. */
export function unexpected(log: Log, error: unknown, logLine: string): HttpError {
  log.error(errorFields(error), logLine);
  return new HttpError(500, "unexpected", "Something went wrong. The server's log has more.");
}

/** Express marks a faulty request with a status. Null for any other error. */
export function faultyRequestStatus(error: unknown): number | null {
  const status = error instanceof Error && "status" in error ? Number(error.status) : 500;
  return status < 500 ? status : null;
}

/** PostgreSQL's text can hold neither a NUL nor half a surrogate pair. */
export function refuseUnstorable(value: unknown): void {
  if (/\\u(0000|d[89a-f])/.test(JSON.stringify(value ?? null).replaceAll("\\\\", "")))
    throw badInput("The text holds a NUL character, or one that is cut in half. Remove it.");
}
