// Serves the console under /admin: its API, its page, and the headers and errors of both.
import express, { type NextFunction, type Request, type Response } from "express";
import { openCheckups, type Doctor } from "../admin/first-run/checkups.js";
import { Refusal } from "../admin/refusal.js";
import { badInput, faultyRequestStatus, HttpError, unexpected } from "../api/http/errors.js";
import type { Engine } from "../engine/engine.js";
import { financeRoutes } from "./access/finance.js";
import { failureCounter, TOO_MANY } from "./access/limit.js";
import { PAGE_FOLDER, pageHtml } from "./access/page.js";
import { returnPath, ssoRoutes } from "./access/sso.js";
import type { SignedIn } from "./handler.js";
import { apiRoutes } from "./routes.js";
import { findSession, refuseCrossSiteWrites, requireSession, startSession } from "./session.js";
import type { ConsoleAccess } from "./sign-in.js";

const REFUSAL_STATUSES: Record<string, number> = { bad_input: 400, not_reassigned: 409 };

const HEADERS = {
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "Cache-Control": "no-store",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "X-Robots-Tag": "noindex",
};

export function consoleRouter(
  engine: Engine,
  access: ConsoleAccess,
  doctor: Doctor,
): express.Router {
  const checkups = openCheckups(engine, doctor);
  const router = express.Router();
  router.use((_, response, next) => {
    response.set(HEADERS);
    Object.assign(response.locals, { checkups });
    next();
  }, refuseCrossSiteWrites);

  const countFailure = failureCounter();
  router.post(
    "/api/sign-in",
    express.json(),
    startSession(access),
    async (error: unknown, request: Request, response: Response, next: NextFunction) =>
      next(asHttpError(error) && (await countFailure(request, response)) ? TOO_MANY : error),
  );
  if (access.sso) router.use(ssoRoutes(engine, access, access.sso, countFailure));
  router.use("/api", requireSession(engine, access), routesOfRole, () => {
    throw new HttpError(404, "not_found", "The console's API has no such route.");
  });

  router.use("/assets", express.static(`${PAGE_FOLDER}assets`, { fallthrough: false }));
  // The page holds no data. A stranger gets it too, with a 401, since it says how to sign in.
  router.get("/{*page}", async (request, response) => {
    const isSignedIn = (await findSession(engine, access, request)) !== null;
    const query = { to: returnPath(request.originalUrl) };
    response.status(isSignedIn || request.path === "/sign-in" ? 200 : 401);
    response.send(await pageHtml(access, { query, isSignedIn }));
  });

  router.use((error: unknown, _: Request, response: Response, _next: unknown) => {
    const { status, code, message } =
      asHttpError(error) ?? unexpected(engine.log, error, "The console could not answer");
    // A download that is cut short must not look complete.
    if (response.headersSent) return void response.destroy();
    response.status(status).json({ error: { code, message } });
  });
  return express.Router().use("/admin", router);
}

function routesOfRole(
  request: Request,
  response: Response<unknown, SignedIn>,
  next: NextFunction,
): void {
  (response.locals.user.role === "finance" ? financeRoutes : apiRoutes)(request, response, next);
}

/** Null for an error whose message is not meant for an admin. */
function asHttpError(error: unknown): HttpError | null {
  if (error instanceof HttpError) return error;
  if (error instanceof Refusal)
    return new HttpError(REFUSAL_STATUSES[error.code] ?? 422, error.code, error.message);
  const status = faultyRequestStatus(error);
  if (status === 413) return new HttpError(413, "too_large", "That is too large to take in.");
  if (status === 404) return new HttpError(404, "not_found", "There is no such file.");
  return status === null ? null : badInput("The request could not be read.");
}
