// One HTTP call to a supplier: sent at most once. A failure says whether it may have arrived.
import type { Log } from "../travel/log.js";

export type HttpRequest = {
  /** Names the call in the log, which never sees an address, a header or a body. */
  call: string;
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** From the base address, starting with "/". Pass ids through `encodeURIComponent`. */
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  headers?: Record<string, string>;
  json?: unknown;
  form?: Record<string, string>;
  /** For the whole call, the answer's body included. */
  timeoutMs: number;
};

export type Answer = {
  kind: "answer";
  status: number;
  headers: Headers;
  /** Undefined when it is empty or is not JSON. */
  body: unknown;
  retryAfterMs: number | null;
};

export type Reply =
  | Answer
  /** No connection was made, so the supplier cannot have acted. */
  | { kind: "unsent" }
  /** It may have arrived: the time ran out, or the connection broke. */
  | { kind: "lost" };

export type Http = (request: HttpRequest) => Promise<Reply>;

/** What every adapter is opened with, besides its own settings. */
export type AdapterContext = { log: Log; nowMs: () => number };

export type HttpOptions = AdapterContext & {
  supplier: string;
  baseUrl: string;
  headers?: Record<string, string>;
};

const MAX_RETRY_AFTER_MS = 15 * 60_000;
/** Failures that come before the first byte of a request: no connection, or no trusted one. */
const BEFORE_SENDING = /^(UND_ERR_CONNECT_TIMEOUT|ERR_TLS_CERT_ALTNAME_INVALID)$|CERT|^UNABLE_TO_/;

/** The function that it returns never throws and never retries. */
export function openHttp(options: HttpOptions): Http {
  const { supplier, log, nowMs } = options;
  return async (request) => {
    const { call } = request;
    let prepared: Request | undefined;
    try {
      prepared = requestFor(options, request);
      // Given to fetch itself: a Request holds its signal weakly, and the timeout could be collected.
      const response = await fetch(prepared, { signal: AbortSignal.timeout(request.timeoutMs) });
      const { status, headers } = response;
      const body = jsonOf(await response.text());
      if (status >= 300) {
        const requestId = headers.get("x-request-id")?.slice(0, 100) ?? null;
        log.warn({ supplier, call, status, requestId }, "A supplier answered with an error");
      }
      return { kind: "answer", status, headers, body, retryAfterMs: waitIn(headers, nowMs()) };
    } catch (error) {
      const cause = error instanceof Error ? (error.cause ?? error) : error;
      const kind = prepared === undefined || neverLeft(cause) ? "unsent" : "lost";
      log.warn({ supplier, call, request: kind, code: codeOf(cause) }, "A supplier did not answer");
      return { kind };
    }
  };
}

function requestFor(options: HttpOptions, request: HttpRequest): Request {
  const { method, path, query = {}, json, form } = request;
  const url = new URL(options.baseUrl.replace(/\/+$/, "") + path);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.append(name, String(value));
  }
  return new Request(url, {
    method,
    headers: {
      accept: "application/json",
      ...(json !== undefined && { "content-type": "application/json" }),
      ...options.headers,
      ...request.headers,
    },
    body: json === undefined ? form && new URLSearchParams(form) : JSON.stringify(json),
    // Following a redirect would send an order, and the credentials, a second time.
    redirect: "manual",
  });
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function codeOf(cause: unknown): string {
  if (!(cause instanceof Error)) return "unknown";
  return "code" in cause && typeof cause.code === "string" ? cause.code : cause.name;
}

function neverLeft(cause: unknown): boolean {
  // A host with several addresses fails once for each.
  if (cause instanceof AggregateError) return cause.errors.every(neverLeft);
  const syscall = cause instanceof Error && "syscall" in cause ? cause.syscall : null;
  return syscall === "connect" || syscall === "getaddrinfo" || BEFORE_SENDING.test(codeOf(cause));
}

/** Either header may hold seconds or a date. */
function waitIn(headers: Headers, nowMs: number): number | null {
  const value = headers.get("retry-after") ?? headers.get("ratelimit-reset") ?? "";
  const waitMs = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - nowMs;
  return Number.isNaN(waitMs) ? null : Math.ceil(Math.min(Math.max(waitMs, 0), MAX_RETRY_AFTER_MS));
}
