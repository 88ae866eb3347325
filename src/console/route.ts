// What a route is, and what it has to work with.
import type { z } from "zod";
import type { Engine } from "../engine/engine.js";
import type { ImportReport } from "../people/import/report.js";
import type { PolicyDraft } from "../policy/compile/compile.js";
import type { Replay } from "../policy/replay.js";
import type { AdminAction } from "../store/people/console-access.js";
import type { Door, Visitor } from "./sign-in.js";

export type AppliedPolicy = {
  name: string;
  version: string;
  changed: boolean;
  waiting: number;
  warnings: string[];
};
export type PolicyVersion = { version: string; name: string; appliedAt: string };

/** The commands that the console shares with the command line. */
export type Commands = {
  applyPolicy(draft: PolicyDraft & { replaces: string }): Promise<AppliedPolicy>;
  replayPolicy(draft: PolicyDraft): Promise<Replay>;
  showPolicy(
    version: string | undefined,
  ): Promise<{ name: string; version: string; yaml: string; warnings: string[] }>;
  policyVersions(): Promise<PolicyVersion[]>;
  importPeople(file: Buffer, options: object): Promise<ImportReport>;
  buyingStatus(): Promise<{ paused: boolean; by: string | null; since: string | null }>;
  switchBuying(paused: boolean, by: string): Promise<unknown>;
};

export type Call = {
  engine: Engine;
  door: Door;
  commands: Commands;
  visitor: Visitor;
  session: string;
  params: Record<string, unknown>;
  query: unknown;
  body: unknown;
  /** Adds to the record of what admins did. */
  audit(action: AdminAction): Promise<void>;
};

export type Route = {
  method: "get" | "post" | "delete";
  /** Under /admin/api. */
  path: string;
  /** A reader is an admin or an auditor. */
  access: "reader" | "admin";
  /** The body is a file's bytes, and not JSON. */
  upload?: true;
  /** JSON, or a `Download`. */
  answer(call: Call): Promise<unknown>;
};

export class Download {
  constructor(
    readonly filename: string,
    readonly chunks: Iterable<string> | AsyncIterable<string>,
  ) {}
}

/** A "no" whose message is written for the person at the console. */
export class Declined extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function read<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  // PostgreSQL's text cannot hold a NUL, so it would turn a search into a failure.
  if (
    JSON.stringify(input ?? null)
      .replaceAll("\\\\", "")
      .includes("\\u0000")
  )
    throw new Declined(400, "bad_input", "The text holds a NUL character. Remove it.");
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new Declined(400, "bad_input", problems.slice(0, 3).join("; "));
}
