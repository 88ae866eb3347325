// The session cookie, and the middleware that checks who is asking.
import { createHmac, timingSafeEqual } from "node:crypto";
import { parseCookie } from "cookie";
import type { CookieOptions, NextFunction, Request, RequestHandler, Response } from "express";
import { z } from "zod";
import { HttpError } from "../api/http/errors.js";
import type { Engine } from "../engine/engine.js";
import { revokePass } from "../store/access/passes.js";
import { parseInput, type ApiRequest, type SignedIn } from "./handler.js";
import {
  SESSION_LASTS_MS,
  isStillInChat,
  signIn,
  userWithToken,
  type ConsoleAccess,
  type Role,
} from "./sign-in.js";

export type Session = { name: string; email: string; role: Role; csrfToken: string };

const COOKIE = "wayleave_session";
const FORGED = new HttpError(
  403,
  "forged",
  "That did not come from this console. Reload the page.",
);

/** Exchanges the token of a sign-in link for a session cookie. */
export function startSession(access: ConsoleAccess): RequestHandler {
  return async (request, response) => {
    const { token } = parseInput(z.object({ token: z.string() }), request.body);
    const session = await signIn(access, token);
    if (!session)
      throw new HttpError(401, "bad_link", "This link has expired, or has already been used.");
    setSessionCookie(access, request, response, session);
    response.json({});
  };
}

export function cookieOptions({ url }: ConsoleAccess, request: Request): CookieOptions {
  // Any sender's header will do, since it can only make their own cookie stricter.
  const secure = /^https:/i.test(url) || request.get("X-Forwarded-Proto") === "https";
  return { httpOnly: true, sameSite: "lax", path: "/admin", secure };
}

export function setSessionCookie(
  access: ConsoleAccess,
  request: Request,
  response: Response,
  session: string,
): void {
  response.cookie(COOKIE, session, { ...cookieOptions(access, request), maxAge: SESSION_LASTS_MS });
}

export async function findSession(
  engine: Engine,
  access: ConsoleAccess,
  request: Request,
): Promise<SignedIn | null> {
  const session = parseCookie(request.get("Cookie") ?? "")[COOKIE];
  const user = session && (await userWithToken(access, "session", session));
  return user && (await isStillInChat(engine, user)) ? { engine, user, session } : null;
}

export function requireSession(engine: Engine, access: ConsoleAccess): RequestHandler {
  return async (request, response, next) => {
    const signedIn = await findSession(engine, access, request);
    if (!signedIn) throw new HttpError(401, "signed_out", "Sign in first.");
    Object.assign(response.locals, signedIn);
    next();
  };
}

export function requireAdmin(
  _: Request,
  { locals }: Response<unknown, SignedIn>,
  next: NextFunction,
): void {
  if (locals.user.role !== "admin")
    throw new HttpError(403, "read_only", "Auditors can only read. Ask an admin to do this.");
  next();
}

export function requireCsrfToken(
  request: Request,
  { locals }: Response<unknown, SignedIn>,
  next: NextFunction,
): void {
  const given = Buffer.from(request.get("X-CSRF-Token") ?? "");
  const wanted = Buffer.from(csrfTokenOf(locals.session));
  next(given.length === wanted.length && timingSafeEqual(given, wanted) ? undefined : FORGED);
}

export function refuseCrossSiteWrites(request: Request, _: Response, next: NextFunction): void {
  const isCrossSite = (request.get("Sec-Fetch-Site") ?? "same-origin") !== "same-origin";
  next(isCrossSite && !["GET", "HEAD"].includes(request.method) ? FORGED : undefined);
}

function csrfTokenOf(session: string): string {
  return createHmac("sha256", session).update("csrf").digest("base64url");
}

export async function showSession({ user, session }: ApiRequest): Promise<Session> {
  const { name, email, role } = user;
  return { name, email, role, csrfToken: csrfTokenOf(session) };
}

export async function signOut({ engine, session, audit }: ApiRequest): Promise<void> {
  await revokePass(engine.db, session);
  await audit({ action: "signed_out" });
}
