// Limits failed sign-ins. It is consulted only once an attempt has failed, so that nobody who shares
// an address with a stranger, as everyone does behind a proxy, is ever kept from signing in.
import type { Request, Response } from "express";
import { HttpError } from "../../api/http/errors.js";
import { limitAMinute } from "../../api/http/rate-limit.js";

const FAILURES_A_MINUTE = 10;

export const TOO_MANY = new HttpError(
  429,
  "too_many",
  "That did not work, and too many sign-ins have failed from here. A good one still works.",
);

/** Counts a failure, and says whether its address has had too many. */
export type CountFailure = (request: Request, response: Response) => Promise<boolean>;

export function failureCounter(): CountFailure {
  const limit = limitAMinute(TOO_MANY.message, { limit: FAILURES_A_MINUTE });
  return (request, response) =>
    new Promise((resolve) => void limit(request, response, (over) => resolve(Boolean(over))));
}
