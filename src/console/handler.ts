// What a handler of the console's API is given, and what it can answer with.
import type { z } from "zod";
import type { Checkups } from "../admin/first-run/checkups.js";
import { badInput, refuseUnstorable } from "../api/http/errors.js";
import type { Engine } from "../engine/engine.js";
import type { AdminAction } from "../store/access/admin-actions.js";
import type { ConsoleUser } from "./sign-in.js";

/** What the session's middleware leaves in `response.locals`. */
export type SignedIn = { engine: Engine; user: ConsoleUser; session: string };

export type Locals = SignedIn & { checkups: Checkups };

export type ApiRequest = Locals & {
  params: Record<string, unknown>;
  query: unknown;
  body: unknown;
  /** Adds to the record of what admins did. */
  audit(action: AdminAction): Promise<void>;
};

export class Download {
  constructor(
    readonly filename: string,
    readonly chunks: Iterable<string | Buffer> | AsyncIterable<string>,
  ) {}
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  refuseUnstorable(input);
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw badInput(problems.slice(0, 3).join("; "));
}
