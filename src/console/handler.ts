// What a handler of the console's API is given, and what it can answer with.
import type { z } from "zod";
import type { Checkups } from "../admin/first-run/checkups.js";
import type { Engine } from "../engine/engine.js";
import type { AdminAction } from "../store/people/console-access.js";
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

/** Its message is shown to the person at the console. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  // PostgreSQL's text cannot hold a NUL, so it would turn a search into a failure.
  if (
    JSON.stringify(input ?? null)
      .replaceAll("\\\\", "")
      .includes("\\u0000")
  )
    throw new HttpError(400, "bad_input", "The text holds a NUL character. Remove it.");
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new HttpError(400, "bad_input", problems.slice(0, 3).join("; "));
}
