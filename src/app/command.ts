// Every CLI command imports this file, so it loads nothing heavy until a command runs.
import type { z } from "zod";
import type { Cipher } from "../store/db/cipher.js";
import type { Database } from "../store/db/database.js";
import type { Queue } from "../store/queue/queue.js";
import { StoreError } from "../store/db/store-error.js";
import type { Log } from "../travel/log.js";
import { isExplained, Refusal } from "../admin/refusal.js";
import type { Environment } from "./settings/setting.js";

export { Refusal } from "../admin/refusal.js";
export { inert, note, print, printJson, table, withProgress } from "./terminal.js";

export type CommandContext = {
  database: Database;
  cipher: Cipher;
  queue: Queue;
  log: Log;
  nowMs(): number;
};

type Definition<Schema extends z.ZodType, Output> = {
  /** Such as "trips list". */
  name: string;
  input: Schema;
  /** It may run inside the server: take files' contents as input, and print nothing. */
  run(context: CommandContext, input: z.output<Schema>): Promise<Output>;
};

/** Work on the database, JSON in and JSON out, so that it can run in whichever process has it. */
export class DatabaseCommand<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  readonly name: string;
  readonly input: Schema;
  readonly run: Definition<Schema, Output>["run"];

  constructor(definition: Definition<Schema, Output>) {
    this.name = definition.name;
    this.input = definition.input;
    this.run = (context, input) => definition.run(context, input);
  }

  /** Checks the input, then runs. */
  async execute(context: CommandContext, input: unknown): Promise<Output> {
    const parsed = this.input.safeParse(input);
    if (parsed.success) {
      try {
        return await this.run(context, parsed.data);
      } catch (error) {
        throw isExplained(error) ? error : ((await context.database.writeRefusal()) ?? error);
      }
    }
    const problems = parsed.error.issues
      .slice(0, 5)
      .map((issue) => `${issue.path.join(".") || "input"}: ${issue.message}`);
    throw new Refusal("bad_input", `"${this.name}" cannot use its input. ${problems.join("; ")}.`);
  }
}

/** Export the result from a file that command-registry.ts lists, and a server will serve it. */
export function defineCommand<Schema extends z.ZodType, Output>(
  definition: Definition<Schema, Output>,
): DatabaseCommand<Schema, Output> {
  return new DatabaseCommand(definition);
}

/** Runs here, or in the server if one holds the embedded database. */
export async function runCommand<Schema extends z.ZodType, Output>(
  command: DatabaseCommand<Schema, Output>,
  input: z.input<Schema>,
  env: Environment = process.env,
): Promise<Output> {
  const settings = (await import("./settings/storage.js")).readStorageSettings(env);
  const { callCommand } = await import("./operations/socket.js");
  for (let attempt = 1; ; attempt++) {
    if (settings.kind === "embedded") {
      try {
        // The other end ran this very command, so the answer has its type.
        return (await callCommand(settings.dataDir, command.name, input)) as Output;
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "no_server")) throw error;
      }
    }
    const [{ openStorage }, { openLog }] = await Promise.all([
      import("./storage.js"),
      import("./log.js"),
    ]);
    const storage = await openStorage(env, openLog("warn")).catch((error: unknown) => {
      // A server came up in the meantime: ask it instead.
      const locked = error instanceof StoreError && error.code === "database_locked";
      if (locked && attempt === 1) return null;
      throw error;
    });
    if (!storage) continue;
    const output = await command.execute(storage, asJson(input)).finally(() => storage.close());
    return asJson(output);
  }
}

// The socket would do this, and a command must behave the same with and without a server.
function asJson<T>(value: T): T {
  return value === undefined ? value : (JSON.parse(JSON.stringify(value)) as T);
}
