// An operation is one thing that an admin can do, as a function that takes JSON and returns JSON.
// It prints nothing, since it may run in the command line's process or in the server's.
import type { z } from "zod";
import type { Cipher } from "../store/db/cipher.js";
import type { Database } from "../store/db/database.js";
import type { Queue } from "../store/queue/queue.js";
import type { Log } from "../travel/log.js";
import { Refusal } from "./refusal.js";

/** The open database and what goes with it. An `Engine` has all of these. */
export type StorageContext = {
  database: Database;
  cipher: Cipher;
  queue: Pick<Queue, "add" | "finishing" | "wake">;
  log: Log;
  nowMs: () => number;
};

/** An answer too long to hold in memory. The command prints `text` as it comes, and is then given `summary`. */
export class LongAnswer<Summary> {
  constructor(
    readonly text: AsyncIterable<string>,
    readonly summary: Summary,
  ) {}
}

/** Returns `run` with a check of its input in front. */
export function operation<Schema extends z.ZodType, Output, Context = StorageContext>(
  schema: Schema,
  run: (context: Context, input: z.output<Schema>) => Promise<Output>,
): (context: Context, input: z.input<Schema>) => Promise<Output> {
  return async (context, input) => {
    const parsed = schema.safeParse(input);
    if (parsed.success) return run(context, parsed.data);
    const problems = parsed.error.issues
      .slice(0, 5)
      .map((issue) => `${issue.path.join(".") || "input"}: ${issue.message}`);
    throw new Refusal("bad_input", `The command cannot use its input. ${problems.join("; ")}.`);
  };
}
