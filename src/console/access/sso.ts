// The two routes of single sign-on. What a sign-in has to remember is sealed in a cookie, so it belongs
// to one browser, costs the database nothing, and can end on another replica or after a restart.
import { parseCookie } from "cookie";
import express, { type Request, type Response } from "express";
import { z } from "zod";
import type { Engine } from "../../engine/engine.js";
import { MINUTE_MS } from "../../travel/dates.js";
import { cookieOptions, setSessionCookie } from "../session.js";
import { openSession, type ConsoleAccess, type SsoSettings } from "../sign-in.js";
import { admit } from "./admit.js";
import type { CountFailure } from "./limit.js";
import { pageHtml } from "./page.js";
import { CALLBACK_PATH, fixForTrouble, openProvider, troubleCode } from "./provider.js";

const ATTEMPT_LASTS_MS = 15 * MINUTE_MS;
const HOME = "/admin";
/** It has to fit in a cookie. */
const LONGEST_RETURN = 1000;

const attemptSchema = z.object({
  secrets: z.object({ state: z.string(), nonce: z.string(), verifier: z.string() }),
  to: z.string(),
  expiresAtMs: z.number(),
});
type Attempt = z.infer<typeof attemptSchema>;

/** With `afresh`, trying again lets them choose another account. */
type Failure = { status: number; why: string; message: string; to?: string; afresh?: boolean };

const STALE: Failure = {
  status: 400,
  why: "stale",
  message:
    "This sign-in took too long, was already used, or began in another browser. Start again here.",
};

/** One for each attempt, so that two tabs do not spoil each other's. */
const cookieFor = (state: string): string => `wayleave_sso_${state.slice(0, 12)}`;

/** The page that was asked for if it is one of the console's, and otherwise the first. */
export function returnPath(asked: unknown): string {
  const base = "http://console.invalid";
  if (typeof asked !== "string" || !URL.canParse(asked, base)) return HOME;
  const { origin, pathname, search } = new URL(asked, base);
  const isPage = /^\/admin(\/(?!api\b|assets\b|sso\b|sign-in\b)|$)/i.test(pathname);
  const path = pathname + search;
  return origin === base && isPage && path.length <= LONGEST_RETURN ? path : HOME;
}

function failureFrom(error: unknown): Failure {
  const why = troubleCode(error);
  if (why === "invalid_grant") return { ...STALE, why };
  if (why === "access_denied") {
    const message =
      "Your identity provider did not sign you in. Unless you cancelled, ask IT to assign Wayleave to you.";
    return { status: 403, why, message, afresh: true };
  }
  const message = `Single sign-on is not working (${why}). Try again shortly. If it goes on, ask IT to run wayleave doctor.`;
  return { status: 502, why, message };
}

export function ssoRoutes(
  engine: Engine,
  access: ConsoleAccess,
  sso: SsoSettings,
  countFailure: CountFailure,
): express.Router {
  const { cipher, log } = engine;
  const provider = openProvider(sso, access.url);

  async function fail(request: Request, response: Response, failure: Failure): Promise<void> {
    const { status, why, message, to = HOME, afresh } = failure;
    const isOver = await countFailure(request, response);
    const fix = status === 502 ? fixForTrouble(why) : null;
    if (!isOver) log.warn({ why, fix }, "A single sign-on failed");
    const query = { to, ...(afresh && { afresh: "1" }) };
    const page = await pageHtml(access, { query, refusal: message });
    response.status(isOver ? 429 : status).send(page);
  }

  function attemptOf(request: Request): Attempt | null {
    const { state } = request.query;
    if (typeof state !== "string") return null;
    const sealed = parseCookie(request.get("Cookie") ?? "")[cookieFor(state)] ?? "";
    try {
      const attempt = attemptSchema.parse(cipher.open(Buffer.from(sealed, "base64url")));
      return attempt.secrets.state === state && attempt.expiresAtMs > engine.nowMs()
        ? attempt
        : null;
    } catch {
      return null;
    }
  }

  async function begin(request: Request, response: Response): Promise<void> {
    const to = returnPath(request.query["to"]);
    const begun = await provider.begin({ afresh: "afresh" in request.query }).catch(failureFrom);
    if ("why" in begun) return fail(request, response, { ...begun, to });
    const { secrets, url } = begun;
    const attempt: Attempt = { secrets, to, expiresAtMs: engine.nowMs() + ATTEMPT_LASTS_MS };
    const sealed = Buffer.from(cipher.seal(attempt)).toString("base64url");
    const options = { ...cookieOptions(access, request), maxAge: ATTEMPT_LASTS_MS };
    response.cookie(cookieFor(secrets.state), sealed, { ...options, path: CALLBACK_PATH });
    response.redirect(303, url);
  }

  async function finish(request: Request, response: Response): Promise<void> {
    const attempt = attemptOf(request);
    if (!attempt) return fail(request, response, STALE);
    const { secrets, to } = attempt;
    const options = { ...cookieOptions(access, request), path: CALLBACK_PATH };
    response.clearCookie(cookieFor(secrets.state), options);
    const { search } = new URL(request.originalUrl, access.url);
    const asserted = await provider.finish(search, secrets).catch(failureFrom);
    if ("why" in asserted) return fail(request, response, { ...asserted, to });
    const admission = await admit(engine, access, asserted);
    if (admission.kind === "refused")
      return fail(request, response, { ...admission, status: 403, to, afresh: true });
    const session = await openSession(access, admission.user, "single sign-on", admission.groups);
    setSessionCookie(access, request, response, session);
    response.redirect(303, to);
  }

  return express.Router().get("/sso", begin).get("/sso/callback", finish);
}
