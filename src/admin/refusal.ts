import { StoreError } from "../store/db/store-error.js";
import { SettingsError } from "../app/settings/setting.js";

/** A command's "no": exit status 1, with a message that names the cause and the fix. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** Whether the error's message was written for the person at the terminal. */
export function isExplained(error: unknown): error is Refusal | SettingsError | StoreError {
  return error instanceof Refusal || error instanceof SettingsError || error instanceof StoreError;
}
