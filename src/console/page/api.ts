// Calls to the console's API, and the state of each while it is awaited.
import { useEffect, useState, useSyncExternalStore, type SubmitEventHandler } from "react";

const API = "/admin/api";

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const listeners = new Set<() => void>();
let csrfToken = "";
let refreshCount = 0;
let isSignedOut = false;

export function setCsrfToken(token: string): void {
  csrfToken = token;
}

/** Reloads all the data on the page. */
export function refresh(): void {
  refreshCount++;
  for (const listener of listeners) listener();
}

/** For timers. A tab that nobody is looking at catches up when it is looked at again. */
export function refreshIfSeen(): void {
  if (!document.hidden) refresh();
}

export function setSignedOut(value: boolean): void {
  isSignedOut = value;
  for (const listener of listeners) listener();
}

export function useSignedOut(): boolean {
  return useSyncExternalStore(subscribe, () => isSignedOut);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

const NO_ANSWER = new ApiError(
  0,
  "Wayleave is not answering. Check your connection, and try again.",
);
const SESSION_ENDED = new ApiError(
  401,
  "Your session has ended. Sign in again in another tab, then try again here.",
);

function noAnswer(): never {
  throw NO_ANSWER;
}

/** Throws an `ApiError` for anything but a success. */
async function send(method: string, path: string, body?: object): Promise<Response> {
  const isFile = body instanceof Blob;
  const response = await fetch(API + path, {
    method,
    headers: {
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
      "X-CSRF-Token": csrfToken,
    },
    body: isFile ? body : JSON.stringify(body),
  }).catch(noAnswer);
  if (response.ok) return response;
  const { error } = (await response.json().catch(noAnswer)) as {
    error?: { code: string; message: string };
  };
  if (!error) throw NO_ANSWER;
  throw error.code === "signed_out" ? SESSION_ENDED : new ApiError(response.status, error.message);
}

export async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const response = await send(method, path, body).catch((error: unknown) => {
    // After a refused write the page stays, so that what was typed is not lost.
    if (error === SESSION_ENDED && method === "GET") setSignedOut(true);
    throw error;
  });
  return response.json().catch(noAnswer) as Promise<Answer>;
}

/** Saves the file only once all of it has come. A plain link would save a refusal, or half a file. */
export async function download(path: string): Promise<void> {
  const response = await send("GET", path);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob().catch(noAnswer));
  const disposition = response.headers.get("Content-Disposition") ?? "";
  link.download = /filename="?([^";]+)/.exec(disposition)?.[1] ?? "";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function withQuery(path: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

export type Loading<Answer> = { data?: Answer; error?: ApiError };

/** The last answer stays until the next has come, so that a page does not flicker. */
export function useData<Answer>(path: string): Loading<Answer> {
  const current = useSyncExternalStore(subscribe, () => refreshCount);
  const [state, setState] = useState<Loading<Answer>>({});
  useEffect(() => {
    let isWanted = true;
    call<Answer>("GET", path).then(
      (data) => isWanted && setState({ data }),
      (error: ApiError) =>
        isWanted && setState(({ data }) => ({ error, ...(error.status === 0 && { data }) })),
    );
    return () => void (isWanted = false);
  }, [path, current]);
  return state;
}

/** Reloads the page's data that long after each answer. */
export function usePolling(loading: Loading<unknown>, afterMs: number | null): void {
  useEffect(() => {
    const timer = afterMs === null ? undefined : setTimeout(refreshIfSeen, afterMs);
    return () => clearTimeout(timer);
  }, [loading, afterMs]);
}

export type Action = {
  busy: boolean;
  problem: string | null;
  run(work: () => Promise<unknown>): void;
  onSubmit(work: (fields: FormData) => Promise<unknown>): SubmitEventHandler<HTMLFormElement>;
};

/** One piece of work at a time: a second press while it runs does nothing. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const run: Action["run"] = (work) => {
    if (busy) return;
    setBusy(true);
    setProblem(null);
    void work()
      .catch((error: Error) => setProblem(error.message))
      .finally(() => setBusy(false));
  };
  const onSubmit: Action["onSubmit"] = (work) => (event) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    run(() => work(fields));
  };
  return { busy, problem, run, onSubmit };
}

/** The value, once it has stopped changing. */
export function useDebounced<Value>(value: Value, afterMs = 250): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), afterMs);
    return () => clearTimeout(timer);
  }, [value, afterMs]);
  return settled;
}
