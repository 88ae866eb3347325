// Serves the table of routes under /api/v1.
import express, { type Request, type RequestHandler, type Response } from "express";
import type { Engine } from "../engine/engine.js";
import { tokenActor } from "../people/actors.js";
import { logAction } from "../store/access/admin-actions.js";
import { requireScope, requireToken, type WithToken } from "./bearer.js";
import { asHttpError, MAX_BODY_BYTES } from "./errors.js";
import { HttpError, unexpected } from "./http/errors.js";
import { openApiFile } from "./openapi.js";
import { BASE, type Caller, type Route } from "./route.js";
import { ROUTES } from "./routes/all.js";

const REQUESTS_A_MINUTE = 600;

// Whatever its Content-Type: `curl -d` calls JSON a form, and no browser sends a token unasked.
const jsonBody = express.json({ type: () => true, limit: MAX_BODY_BYTES });

export function apiRouter(engine: Engine): express.Router {
  const router = express.Router();
  router.use((_, response, next) => {
    response.set({ "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff" });
    next();
  });

  let described: object | undefined;
  router
    .route("/openapi.json")
    .get((_, response) => void response.json((described ??= openApiFile(ROUTES))))
    .all(allowOnly(["get"]));

  router.use(
    requireToken(engine, { scopes: ["read", "write"], requestsAMinute: REQUESTS_A_MINUTE }),
  );
  for (const path of new Set(ROUTES.map((route) => route.path))) {
    const routes = ROUTES.filter((route) => route.path === path);
    const served = router.route(path.replaceAll(/\{(\w+)\}/g, ":$1"));
    for (const route of routes) {
      const guards = route.method === "get" ? [] : [requireScope(["write"]), jsonBody];
      served[route.method](...guards, answer(engine, route));
    }
    served.all(allowOnly(routes.map(({ method }) => method)));
  }
  router.use(() => {
    const message = `There is no such route. ${BASE}/openapi.json lists them all, and none approves, declines, buys or cancels.`;
    throw new HttpError(404, "no_such_route", message);
  });

  router.use((error: unknown, _: Request, response: Response, _next: unknown) => {
    const { status, code, message } =
      asHttpError(error) ?? unexpected(engine.log, error, "The API could not answer");
    response.status(status).json({ error: { code, message } });
  });
  return express.Router().use(BASE, router);
}

function answer(engine: Engine, route: Route): RequestHandler {
  return async ({ params, query, body }, response) => {
    const actor = tokenActor((response.locals as WithToken).token.name);
    const audit: Caller["audit"] = (action) => logAction(engine.db, actor, action, engine.nowMs());
    const sent = { params, query, body: body as unknown };
    response.json(await route.handle({ engine, actor, audit }, sent));
  };
}

function allowOnly(methods: Route["method"][]): RequestHandler {
  const allowed = methods.join(", ").toUpperCase();
  return ({ method }, response) => {
    response.set("Allow", allowed.replace("GET", "GET, HEAD"));
    const message = `This route does not take ${method}. It takes: ${allowed}.`;
    throw new HttpError(405, "wrong_method", message);
  };
}
