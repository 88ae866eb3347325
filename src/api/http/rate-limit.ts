// Limits on requests a minute. Each replica counts for itself.
import type { Request, RequestHandler } from "express";
import { ipKeyGenerator, rateLimit, type Options } from "express-rate-limit";
import { MINUTE_MS } from "../../travel/dates.js";
import { HttpError } from "./errors.js";

/**
 * `ip` heeds a forwarding header only from a trusted proxy. Some proxies add the client's port, which
 * would give each connection a limit of its own.
 */
function clientAddress({ ip = "" }: Request): string {
  return ipKeyGenerator(ip.replace(/^(?:\[(.+)\]|([\d.]+)):\d+$/, "$1$2"));
}

/** Counts by the client's address, unless given a key. Over the limit, it passes on a 429 that says `why`. */
export function limitAMinute(
  why: string,
  options: { limit: number } & Partial<Pick<Options, "skip" | "keyGenerator">>,
): RequestHandler {
  return rateLimit({
    keyGenerator: clientAddress,
    ...options,
    windowMs: MINUTE_MS,
    legacyHeaders: false,
    standardHeaders: true,
    // Its checks would print a warning for every forwarding header that a stranger sends.
    validate: false,
    handler(_, response, next) {
      const message = `${why} Try again in ${response.get("Retry-After")} seconds.`;
      next(new HttpError(429, "too_many", message));
    },
  });
}
