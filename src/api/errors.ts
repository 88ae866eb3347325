// The one shape of every refusal under /api/v1.
import { z } from "zod";
import { StoreError } from "../store/db/store-error.js";
import { Refusal } from "../admin/refusal.js";
import { badInput, faultyRequestStatus, HttpError } from "./http/errors.js";

export const MAX_BODY_BYTES = 16_384;

export const errorSchema = z.object({
  error: z.object({
    code: z.string().describe("For programs, such as bad_input or no_such_trip."),
    message: z.string().describe("For people: the cause, and the fix."),
  }),
});

/** Any other refusal of a use case is of a well-formed request that the facts do not allow. */
const STATUSES: Record<string, number> = { bad_input: 400, bad_dates: 400 };

/** Null for an error whose message is not meant for the caller. */
export function asHttpError(error: unknown): HttpError | null {
  if (error instanceof HttpError) return error;
  if (error instanceof Refusal)
    return new HttpError(STATUSES[error.code] ?? 409, error.code, error.message);
  if (error instanceof StoreError && error.code === "trip_damaged")
    return new HttpError(409, error.code, error.message);
  const status = faultyRequestStatus(error);
  if (status === null) return null;
  if (status === 413) {
    const message = `The body is over ${MAX_BODY_BYTES} bytes. Send only what is to change.`;
    return new HttpError(413, "too_large", message);
  }
  return error instanceof URIError
    ? badInput("The path holds a broken % escape. Write a percent sign as %25.")
    : new HttpError(400, "bad_json", "The body could not be read. Send a JSON object, in UTF-8.");
}
