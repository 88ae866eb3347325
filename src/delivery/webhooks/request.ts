// One signed request to the receiver, as the Standard Webhooks specification has it.
import { Webhook } from "standardwebhooks";

/** The address may hold a secret too, so nothing of this is ever logged. */
export type Endpoint = {
  url: string;
  /** From a user and password in the address. */
  authorization: string | null;
  /** Two, while one replaces the other. */
  secrets: string[];
  timeoutMs: number;
};

export type Message = { id: string; type: string; at: Date; data: unknown };

/** `code` is an HTTP status, or one of the words that `causeOf` gives. */
export type Failure = { code: string; retryAfterMs: number };

export function signatureOf(secrets: string[], id: string, at: Date, body: string): string {
  return secrets.map((secret) => new Webhook(secret).sign(id, at, body)).join(" ");
}

/** Null if the receiver took it. The answer's body is never read. */
export async function post(
  { url, authorization, secrets, timeoutMs }: Endpoint,
  { id, type, at, data }: Message,
): Promise<Failure | null> {
  const body = JSON.stringify({ type, timestamp: at.toISOString(), data });
  // The receiver compares it with its own clock, so it is never the engine's, which can skip.
  const now = new Date();
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": "Wayleave",
        "webhook-id": id,
        "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
        "webhook-signature": signatureOf(secrets, id, now, body),
        ...(authorization && { authorization }),
      },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutMs),
    });
    await response.body?.cancel().catch(() => {});
    if (response.ok) return null;
    const retryAfterMs = waitIn(response.headers.get("retry-after") ?? "");
    return { code: String(response.status), retryAfterMs };
  } catch (error) {
    return { code: causeOf(error), retryAfterMs: 0 };
  }
}

/** It is a number of seconds, or a date. */
function waitIn(retryAfter: string): number {
  const ms = /^\d+$/.test(retryAfter)
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter) - Date.now();
  return ms > 0 ? ms : 0;
}

function causeOf(error: unknown): string {
  const { name, cause } = error instanceof Error ? error : new Error();
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
  if (name === "TimeoutError" || /TIME_?D?OUT/.test(code)) return "timeout";
  if (/ENOTFOUND|EAI_/.test(code)) return "unknown_host";
  if (/CERT|SSL|TLS|UNABLE_TO_/.test(code)) return "tls";
  return code === "ECONNREFUSED" ? "refused" : "no_answer";
}
