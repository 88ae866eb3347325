export type StoreErrorCode =
  | "database_locked"
  | "database_unreachable"
  | "database_too_new"
  | "database_forbidden"
  | "database_not_empty"
  | "databases_differ"
  | "database_unsuitable"
  | "database_crashed"
  | "database_refuses_writes"
  | "disk_full"
  | "backup_damaged"
  | "backup_other_version"
  | "migration_changed"
  | "migration_unfinished"
  | "wrong_secret_key"
  | "sealed_data_damaged"
  | "trip_damaged";

/** Something that an operator must put right. Its message is ours, so it is safe to print. */
export class StoreError extends Error {
  override readonly name = "StoreError";
  readonly code: StoreErrorCode;

  constructor(code: StoreErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}
