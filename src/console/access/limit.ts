// Limits failed sign-ins. It is consulted only once an attempt has failed, so that nobody who shares
// an address with a stranger, as everyone does behind a proxy, is ever kept from signing in.
import type { Request, Response } from "express";
import { ipKeyGenerator, rateLimit } from "express-rate-limit";
import { MINUTE_MS } from "../../travel/dates.js";
import { HttpError } from "../handler.js";

const FAILURES_A_MINUTE = 10;

export const TOO_MANY = new HttpError(
  429,
  "too_many",
  "That did not work, and too many sign-ins have failed from here. A good one still works.",
);

/** Counts a failure, and says whether its address has had too many. */
export type CountFailure = (request: Request, response: Response) => Promise<boolean>;

export function failureCounter(): CountFailure {
  const limit = rateLimit({
    windowMs: MINUTE_MS,
    limit: FAILURES_A_MINUTE,
    legacyHeaders: false,
    standardHeaders: true,
    // `ip` heeds a forwarding header only from a trusted proxy. Some, such as Azure's, add the port.
    keyGenerator: ({ ip = "" }) =>
      ipKeyGenerator(ip.replace(/^(?:\[(.+)\]|([\d.]+)):\d+$/, "$1$2")),
    validate: false,
    handler: (_request, _response, next) => next(TOO_MANY),
  });
  return (request, response) =>
    new Promise((resolve) => void limit(request, response, (over) => resolve(Boolean(over))));
}
