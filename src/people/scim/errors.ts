type ScimType =
  | "invalidFilter"
  | "invalidPath"
  | "invalidSyntax"
  | "invalidValue"
  | "mutability"
  | "noTarget"
  | "uniqueness";

/** Its message is shown in the identity provider's log, where an admin reads it. */
export class ScimError extends Error {
  readonly status: number;
  readonly scimType: ScimType | undefined;

  constructor(kind: ScimType | number, message: string) {
    super(message);
    this.scimType = typeof kind === "string" ? kind : undefined;
    this.status = typeof kind === "number" ? kind : kind === "uniqueness" ? 409 : 400;
  }
}
