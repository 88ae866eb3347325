// Lets in a request that carries a live token of the right scope.
import type { RequestHandler } from "express";
import type { StorageContext } from "../admin/operation.js";
import { noteUse, tokenWithSecret, type Scope, type Token } from "../store/access/tokens.js";
import { errorFields } from "../travel/log.js";
import { HttpError } from "./http/errors.js";
import { limitAMinute } from "./http/rate-limit.js";

/** What `requireToken` leaves in `response.locals`. */
export type WithToken = { token: Token };

const FAILURES_A_MINUTE = 60;
const CHALLENGE = 'Bearer realm="Wayleave"';

/** Passes an `HttpError` to the router's error handler, which gives it its own format. */
export function requireToken(
  { database, log, nowMs }: Pick<StorageContext, "database" | "log" | "nowMs">,
  { scopes, requestsAMinute }: { scopes: Scope[]; requestsAMinute: number },
): RequestHandler[] {
  const identify: RequestHandler = async (request, response, next) => {
    const secret = /^Bearer +(\S+)$/i.exec(request.get("Authorization") ?? "")?.[1];
    if (secret === undefined) {
      response.set("WWW-Authenticate", CHALLENGE);
      const message = `Send a token in the header "Authorization: Bearer TOKEN". An admin makes one on the console's Integrations page, or with "wayleave token create".`;
      throw new HttpError(401, "no_token", message);
    }
    response.locals["token"] = await tokenWithSecret(database.prisma, secret);
    next();
  };

  // Only what has already failed is counted or stopped, so no stranger can lock a real token out.
  const limitFailures = limitAMinute("Too many requests came with a wrong token. Check yours.", {
    limit: FAILURES_A_MINUTE,
    skip: (_, { locals }) => locals["token"] !== null,
  });

  const limitUse = limitAMinute(`A token may make ${requestsAMinute} requests a minute.`, {
    limit: requestsAMinute,
    skip: (_, { locals }) => locals["token"] === null,
    keyGenerator(_, { locals }) {
      const { name, createdAt } = (locals as WithToken).token;
      return `${name} ${createdAt}`;
    },
  });

  const admit: RequestHandler = async (_, response, next) => {
    const token = response.locals["token"] as Token | null;
    if (!token) {
      response.set("WWW-Authenticate", `${CHALLENGE}, error="invalid_token"`);
      const message =
        "This token is wrong, or has been revoked. Check that all of it was copied, or ask an admin for a new one.";
      throw new HttpError(401, "bad_token", message);
    }
    // A database that is full or read-only can still answer a read.
    await noteUse(database.prisma, token, nowMs()).catch((error: unknown) =>
      log.warn(errorFields(error), "Could not record that a token was used"),
    );
    next();
  };

  return [identify, limitFailures, limitUse, admit, requireScope(scopes)];
}

/** Mount it behind `requireToken`. */
export function requireScope(scopes: Scope[]): RequestHandler {
  return (_, response, next) => {
    const { scope } = (response.locals as WithToken).token;
    if (scopes.includes(scope)) return next();
    response.set("WWW-Authenticate", `${CHALLENGE}, error="insufficient_scope"`);
    const message = `This token's scope is ${scope}. Ask an admin for one with the scope ${scopes.join(" or ")}.`;
    throw new HttpError(403, "wrong_scope", message);
  };
}
