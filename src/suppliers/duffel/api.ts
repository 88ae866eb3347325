// Duffel's envelope, and what its errors mean for a write.
import { z } from "zod";
import type { Refusal, WriteOutcome } from "../../travel/supply.js";
import { bodyOf, failedWrite, statusOf } from "../http-answers.js";
import { openHttp, type HttpRequest, type Reply, type AdapterContext } from "../http.js";

export const DUFFEL = "duffel";
export const DUFFEL_URL = "https://api.duffel.com";

export type DuffelSettings = { accessToken: string; apiUrl: string };

export type Api = AdapterContext & {
  get(call: string, path: string, query?: HttpRequest["query"]): Promise<Reply>;
  /** For a call that commits to nothing, such as a search or a quote. */
  ask(call: string, path: string, data?: object, query?: HttpRequest["query"]): Promise<Reply>;
  write(call: string, path: string, data?: object): Promise<Reply>;
};

/** Duffel gives the airlines 20 s for a search, and up to 120 s for an order. */
const READ_TIMEOUT_MS = 40_000;
const WRITE_TIMEOUT_MS = 130_000;

const REFUSALS = new Map<string, Refusal>([
  ["offer_no_longer_available", "sold_out"],
  ["offer_expired", "expired"],
  ["offer_request_expired", "expired"],
  ["past_payment_required_by_date", "expired"],
  // A new search shows the flights as they now stand, and the traveller's choice is matched again.
  ["schedule_changed", "expired"],
  ["price_changed", "price_changed"],
  ["payment_amount_does_not_match_order_amount", "price_changed"],
  ["payment_currency_does_not_match_order_currency", "price_changed"],
  ["ancillary_service_not_available", "extra_gone"],
  ["insufficient_balance", "account"],
  ["order_not_cancellable", "not_cancellable"],
  ["duplicate_booking", "rejected"],
]);

const errorsSchema = z.object({
  errors: z.array(z.object({ type: z.string().catch(""), code: z.coerce.string().catch("") })),
});

export function openApi({ accessToken, apiUrl }: DuffelSettings, around: AdapterContext): Api {
  const { log, nowMs } = around;
  const headers = { authorization: `Bearer ${accessToken}`, "duffel-version": "v2" };
  const http = openHttp({ supplier: DUFFEL, baseUrl: apiUrl, headers, log, nowMs });

  async function send(request: HttpRequest): Promise<Reply> {
    const reply = await http(request);
    const { code } = errorIn(reply);
    if (/^\w{1,80}$/.test(code))
      log.info({ supplier: DUFFEL, call: request.call, code }, "Duffel gave a reason");
    return reply;
  }
  const post = (timeoutMs: number): Api["ask"] => {
    return (call, path, data, query) =>
      send({ call, method: "POST", path, query, json: data && { data }, timeoutMs });
  };
  return {
    log,
    nowMs,
    get: (call, path, query) =>
      send({ call, method: "GET", path, query, timeoutMs: READ_TIMEOUT_MS }),
    ask: post(READ_TIMEOUT_MS),
    write: post(WRITE_TIMEOUT_MS),
  };
}

function errorIn(reply: Reply): { type: string; code: string } {
  return bodyOf(reply, errorsSchema)?.errors[0] ?? { type: "", code: "" };
}

/** The code of a 4xx, which is Duffel's own word that it turned the request down. */
export function refusalCode(reply: Reply): string | null {
  const status = statusOf(reply) ?? 0;
  return status >= 400 && status < 500 ? errorIn(reply).code : null;
}

/** Undefined unless Duffel has said for certain that nothing happened. */
export function refusalIn(reply: Reply): Refusal | undefined {
  const code = refusalCode(reply);
  if (code === null || /already|in_progress/.test(code)) return undefined;
  const known = REFUSALS.get(code);
  if (known) return known;
  if (statusOf(reply) === 404 && code === "not_found") return "expired";
  const ourMistake = ["validation_error", "invalid_state_error"].includes(errorIn(reply).type);
  return statusOf(reply) === 422 && ourMistake ? "rejected" : undefined;
}

/** For a write that did not plainly succeed. */
export function outcomeOf(reply: Reply): WriteOutcome {
  const why = refusalIn(reply);
  if (why) return { kind: "refused", why };
  // An airline's own trouble says nothing of our account, whatever status it comes under.
  return errorIn(reply).type === "airline_error" ? { kind: "unknown" } : failedWrite(reply);
}
