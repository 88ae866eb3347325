// Calls to Slack: each is tried once, has a time limit, and returns its failure without throwing.
import { LogLevel, webApi, type Logger } from "@slack/bolt";
import { z } from "zod";
import { appRefused, httpFailure, ok, retry, unreachable, type Failure } from "../replies.js";
import type { Reply } from "../../delivery/channel.js";

export type SlackApi = {
  call<Value>(
    request: (client: webApi.WebClient) => Promise<unknown>,
    schema: z.ZodType<Value>,
  ): Promise<Reply<Value>>;
  /** Posts to the `response_url` of a click or a command. A failure never quotes the URL. */
  respond(url: string, body: object): Promise<Reply<unknown>>;
};

export const anyReply = z.unknown();
const notOkSchema = z.object({ ok: z.literal(false) });

const TEMPORARY_ERRORS = new Set([
  "fatal_error",
  "internal_error",
  "message_limit_exceeded",
  "org_login_required",
  "rate_limited",
  "ratelimited",
  "request_timeout",
  "service_unavailable",
  "team_added_to_org",
]);

/** Errors about our token or our app. Every other call would fail too. */
const APP_ERRORS = new Set([
  "access_denied",
  "accesslimited",
  "account_inactive",
  "ekm_access_denied",
  "enterprise_is_restricted",
  "invalid_auth",
  "messages_tab_disabled",
  "missing_scope",
  "no_permission",
  "not_allowed_token_type",
  "not_authed",
  "team_access_not_granted",
  "token_expired",
  "token_revoked",
  "two_factor_setup_required",
]);

/** Errors about the person or the channel. Any other message to them would fail too. */
const RECIPIENT_ERROR =
  /^(?:channel_not_found|is_archived|not_in_channel|restricted_action\w*|user_disabled|user_not_visible)$/u;

const nothing = (): void => {};

/** The SDK's own log lines quote payloads. Failures are logged where they are handled. */
export const silentLogger: Logger = {
  debug: nothing,
  info: nothing,
  warn: nothing,
  error: nothing,
  setLevel: nothing,
  setName: nothing,
  getLevel: () => LogLevel.ERROR,
};

/** Left to itself, the SDK resends for half an hour, and a lost answer becomes a second message. */
export function clientOptions(apiUrl: string, timeoutMs: number): webApi.WebClientOptions {
  return {
    slackApiUrl: apiUrl,
    timeout: timeoutMs,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logger: silentLogger,
  };
}

export function openSlackApi(token: string, apiUrl: string, timeoutMs: number): SlackApi {
  const client = new webApi.WebClient(token, clientOptions(apiUrl, timeoutMs));
  return {
    async call(request, schema) {
      try {
        const parsed = schema.safeParse(await request(client));
        // The call went through, so trying again could repeat it.
        return parsed.success ? ok(parsed.data) : { kind: "refused", code: "unreadable_reply" };
      } catch (error) {
        return slackFailure(error);
      }
    },
    async respond(url, body) {
      const response = await fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
        redirect: "error",
        signal: AbortSignal.timeout(timeoutMs),
      }).catch(() => null);
      if (!response) return retry("unreachable");
      // The body is "ok" or JSON, and JSON can report a failure whatever the status.
      const answer: unknown = await response.json().catch(() => null);
      if (!response.ok) return httpFailure(response.status, `http_${response.status}`);
      return notOkSchema.safeParse(answer).success ? { kind: "refused", code: "not_ok" } : ok(null);
    },
  };
}

export function slackFailure(error: unknown): Failure {
  if (error instanceof webApi.WebAPIRateLimitedError) {
    return retry("ratelimited", error.retryAfter * 1000);
  }
  if (error instanceof webApi.WebAPIHTTPError) {
    const status = error.statusCode;
    return httpFailure(status, `http_${status}`, error.headers["retry-after"]);
  }
  if (error instanceof webApi.WebAPIPlatformError) {
    const code: unknown = error.data.error;
    // The SDK puts a whole body here when it is not JSON, such as a proxy's error page.
    if (typeof code !== "string" || !/^\w{1,64}$/u.test(code)) return retry("unreadable_reply");
    if (APP_ERRORS.has(code)) return appRefused(code);
    if (RECIPIENT_ERROR.test(code)) return unreachable(code);
    if (!TEMPORARY_ERRORS.has(code)) return { kind: "refused", code };
    const seconds = error.data.response_metadata?.retryAfter;
    return retry(code, seconds === undefined ? null : seconds * 1000);
  }
  const timedOut =
    error instanceof webApi.WebAPIRequestError && error.original.name === "TimeoutError";
  return retry(timedOut ? "timeout" : "unreachable");
}
