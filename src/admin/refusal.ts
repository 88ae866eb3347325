import { StoreError } from "../store/db/store-error.js";

/** A request that was turned down. The message names the cause and the fix, and is safe to show. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Whether the error's message was written for an admin. Any other may hold personal data. */
export function isExplained(error: unknown): error is Refusal | StoreError {
  return error instanceof Refusal || error instanceof StoreError;
}
