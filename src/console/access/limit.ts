// Limits failed sign-ins. It is consulted only once an attempt has failed, so that nobody who shares
// an address with a stranger, as everyone does behind a proxy, is ever kept from signing in.
import type { Request, Response } from "express";
import { rateLimit } from "express-rate-limit";
import { clientAddress } from "../../channels/client-address.js";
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
    keyGenerator: clientAddress,
    validate: false,
    handler: (_request, _response, next) => next(TOO_MANY),
  });
  return (request, response) =>
    new Promise((resolve) => void limit(request, response, (over) => resolve(Boolean(over))));
}
