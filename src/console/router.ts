// Serves the route table and the page, behind the checks that every request goes through.
import { timingSafeEqual } from "node:crypto";
import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import express, { type CookieOptions, type Request, type Response } from "express";
import { rateLimit } from "express-rate-limit";
import { z } from "zod";
import { MAX_FILE_BYTES } from "../people/import/spreadsheet/sheet.js";
import { logAction } from "../store/people/console-access.js";
import { MINUTE_MS } from "../travel/dates.js";
import { errorFields } from "../travel/log.js";
import { csrfTokenOf } from "./account.js";
import { Declined, Download, read, type Call, type Route } from "./route.js";
import { ROUTES } from "./routes.js";
import { SESSION_LASTS_MS, isStillInChat, signIn, visitorWith, type Door } from "./sign-in.js";

type Ports = Pick<Call, "engine" | "door" | "commands">;
type Admitted = Pick<Call, "visitor" | "session">;

// The same folder from src/ and from dist/.
const PAGE = fileURLToPath(new URL("../../dist/console/page/", import.meta.url));
const COOKIE = "wayleave_session";
const FAILED_SIGN_INS_A_MINUTE = 10;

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

const FORGED = new Declined(403, "forged", "That did not come from this console. Reload the page.");

export function consoleRouter(ports: Ports): express.Router {
  const { engine, door } = ports;
  const router = express.Router();
  router.use((request, response, next) => {
    response.set(HEADERS);
    const isElsewhere = (request.get("Sec-Fetch-Site") ?? "same-origin") !== "same-origin";
    next(isElsewhere && !["GET", "HEAD"].includes(request.method) ? FORGED : undefined);
  });

  router.post("/api/sign-in", signInLimit(), express.json(), async (request, response) => {
    const { token } = read(z.object({ token: z.string() }), request.body);
    const session = await signIn(door, token);
    if (!session)
      throw new Declined(401, "bad_link", "This link has expired, or has already been used.");
    response.cookie(COOKIE, session, { ...cookieOptions(door, request), maxAge: SESSION_LASTS_MS });
    response.json({});
  });
  for (const route of ROUTES) {
    router[route.method](`/api${route.path}`, (request, response) =>
      serve(ports, route, request, response),
    );
  }
  router.use("/api", async (request) => {
    await admit(ports, request, "reader");
    throw new Declined(404, "not_found", "The console's API has no such route.");
  });

  router.use("/assets", express.static(`${PAGE}assets`, { fallthrough: false }));
  // The page holds no data. A stranger gets it too, with a 401, since it says how to sign in.
  router.get("/{*page}", async (request, response) => {
    const isWelcome = request.path === "/sign-in" || (await sessionIn(ports, request)) !== null;
    const html = await readFile(`${PAGE}index.html`, "utf8");
    response.status(isWelcome ? 200 : 401).send(html);
  });

  router.use((error: unknown, _: Request, response: Response, _next: unknown) => {
    const declined = explained(error);
    if (!declined) engine.log.error(errorFields(error), "The console could not answer");
    // A download that is cut short must not look complete.
    if (response.headersSent) return void response.destroy();
    const { status, code, message } =
      declined ??
      new Declined(500, "unexpected", "Something went wrong. The server's log has more.");
    response.status(status).json({ error: { code, message } });
  });
  return express.Router().use("/admin", router);
}

function signInLimit(): express.RequestHandler {
  return rateLimit({
    windowMs: MINUTE_MS,
    limit: FAILED_SIGN_INS_A_MINUTE,
    skipSuccessfulRequests: true,
    legacyHeaders: false,
    standardHeaders: true,
    // It goes by the connection's own address, since anyone can write a forwarding header.
    validate: false,
    handler: (_request, _response, next) =>
      next(new Declined(429, "too_many", "Too many failed sign-ins. Try again in a minute.")),
  });
}

function cookieOptions({ url }: Door, request: Request): CookieOptions {
  const secure = url.startsWith("https:") || request.get("X-Forwarded-Proto") === "https";
  return { httpOnly: true, sameSite: "lax", path: "/admin", secure };
}

async function sessionIn({ engine, door }: Ports, request: Request): Promise<Admitted | null> {
  const session = new RegExp(`(?:^|; *)${COOKIE}=([\\w-]+)`).exec(request.get("Cookie") ?? "")?.[1];
  const visitor = session && (await visitorWith(door, "session", session));
  return visitor && (await isStillInChat(engine, visitor)) ? { visitor, session } : null;
}

async function admit(ports: Ports, request: Request, access: Route["access"]): Promise<Admitted> {
  const admitted = await sessionIn(ports, request);
  if (!admitted) throw new Declined(401, "signed_out", "Sign in first.");
  if (access === "admin" && admitted.visitor.role !== "admin")
    throw new Declined(403, "read_only", "Auditors can only read. Ask an admin to do this.");
  return admitted;
}

const readJson = express.json({ limit: "2mb" });
const readBytes = express.raw({ type: () => true, limit: MAX_FILE_BYTES });

async function serve(
  ports: Ports,
  route: Route,
  request: Request,
  response: Response,
): Promise<void> {
  const { engine } = ports;
  const admitted = await admit(ports, request, route.access);
  if (route.method !== "get") {
    const given = Buffer.from(request.get("X-CSRF-Token") ?? "");
    const wanted = Buffer.from(csrfTokenOf(admitted.session));
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) throw FORGED;
    // Only now, so that nobody but an admin can make the server take in a large body.
    await new Promise<void>((resolve, reject) => {
      const done = (error?: unknown): void => (error instanceof Error ? reject(error) : resolve());
      (route.upload ? readBytes : readJson)(request, response, done);
    });
  }
  const answer = await route.answer({
    ...ports,
    ...admitted,
    params: request.params,
    query: request.query,
    body: request.body as unknown,
    audit: (action) => logAction(engine.db, admitted.visitor.personId, action, engine.nowMs()),
  });
  if (!(answer instanceof Download)) return void response.json(answer ?? {});
  response.attachment(answer.filename);
  await pipeline(Readable.from(answer.chunks, { highWaterMark: 1 }), response).catch(
    (error: unknown) => {
      if (errorFields(error).code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
    },
  );
}

/** Express marks the caller's own mistakes with a status. */
function explained(error: unknown): Declined | null {
  if (error instanceof Declined) return error;
  const status = error instanceof Error && "status" in error ? Number(error.status) : 500;
  if (status === 413) return new Declined(413, "too_large", "That is too large to take in.");
  if (status === 404) return new Declined(404, "not_found", "There is no such file.");
  return status < 500 ? new Declined(400, "bad_input", "The request could not be read.") : null;
}
