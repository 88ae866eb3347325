// The local socket through which commands reach a server that holds the embedded database.
import { once } from "node:events";
import { chmod, mkdir, rm } from "node:fs/promises";
import { type IncomingMessage, type ServerResponse, createServer, request } from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { connectTo, isListening, listenAt } from "../../store/db/embedded/local-socket.js";
import { hasCode } from "../../store/db/store-error.js";
import { errorFields } from "../../travel/log.js";
import { LongAnswer, type StorageContext } from "../../admin/operation.js";
import { Refusal, isExplained } from "../../admin/refusal.js";

type Operation = (context: StorageContext, input: never) => Promise<unknown>;
export type OperationTable = Record<string, () => Promise<Operation>>;

const MAX_INPUT_BYTES = 256 * 1024 * 1024;

/** Marks a reply whose body is a long answer's text. */
const SUMMARY_HEADER = "wayleave-summary";

const requestSchema = z.object({ name: z.string(), input: z.unknown().optional() });
const answerSchema = z.union([
  z.object({ error: z.object({ code: z.string(), message: z.string() }) }),
  z.object({ output: z.unknown() }),
]);

// The folder's mode is what keeps others out: a socket's own can only be set once it is open.
const socketIn = (dataDir: string): string => path.join(dataDir, "run", "commands.sock");

export function isServerListening(dataDir: string): Promise<boolean> {
  return isListening(socketIn(dataDir)).catch(() => false);
}

/**
 * Only this user's processes can connect. With PostgreSQL it does nothing, since they can open the
 * database themselves. Close it before the storage.
 */
export async function serveOperations(
  table: OperationTable,
  context: StorageContext,
): Promise<{ close(): Promise<void> }> {
  const { dataDir } = context.database;
  if (dataDir === null) return { close: () => Promise.resolve() };

  // A reader that has paused, such as `less`, must not keep the server from stopping.
  const stopping = new AbortController();
  const server = createServer({ requestTimeout: 0 }, (incoming, response) => {
    void answer(table, context, incoming).then(async (body) => {
      if (typeof body === "string") response.end(body);
      else await sendLong(body, response, context, stopping.signal);
    });
  });
  const file = socketIn(dataDir);
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await chmod(path.dirname(file), 0o700);
  // We hold the lock, so a socket that is already there was left by a process that died.
  await rm(file, { force: true });
  await listenAt(server, file);
  if (process.platform !== "win32") await chmod(file, 0o600);

  let closing: Promise<unknown> | undefined;
  return {
    async close() {
      stopping.abort();
      await (closing ??= rm(file, { force: true }).then(() => once(server.close(), "close")));
    },
  };
}

export async function perform(
  table: OperationTable,
  context: StorageContext,
  name: string,
  input: unknown,
): Promise<unknown> {
  const load = Object.hasOwn(table, name) ? table[name] : undefined;
  if (!load) {
    throw new Refusal(
      "unknown_command",
      `The running server has no command "${name}". Restart it, so that it runs this version.`,
    );
  }
  try {
    // Each operation checks its own input.
    return await (
      await load()
    )(context, input as never);
  } catch (error) {
    // If the database is full or read-only, that is the cause worth reporting.
    throw isExplained(error) ? error : ((await context.database.writeRefusal()) ?? error);
  }
}

async function answer(
  table: OperationTable,
  context: StorageContext,
  incoming: IncomingMessage,
): Promise<string | LongAnswer<unknown>> {
  try {
    const { name, input } = requestSchema.parse(await json(incoming));
    const output = (await perform(table, context, name, input)) ?? null;
    return output instanceof LongAnswer ? output : JSON.stringify({ output });
  } catch (error) {
    if (isExplained(error)) {
      return JSON.stringify({ error: { code: error.code, message: error.message } });
    }
    context.log.error(errorFields(error), "A command failed");
    const message = "The command failed in the running server. The server's log says where.";
    return JSON.stringify({ error: { code: "unexpected", message } });
  }
}

/** On a failure the connection is cut, which is how the command learns that its text is not whole. */
async function sendLong(
  { text, summary }: LongAnswer<unknown>,
  response: ServerResponse,
  { log }: StorageContext,
  signal: AbortSignal,
): Promise<void> {
  response.setHeader(SUMMARY_HEADER, encodeURIComponent(JSON.stringify(summary)));
  await pipeline(text, response, { signal }).catch((error: unknown) => {
    if (!hasCode(error, "ERR_STREAM_PREMATURE_CLOSE", "ABORT_ERR"))
      log.error(errorFields(error), "A command failed");
  });
}

/** Runs a command in the server that holds this folder. Refuses with `no_server` if none does. */
export async function callServer(dataDir: string, name: string, input: unknown): Promise<unknown> {
  const socket = await connectTo(socketIn(dataDir)).catch((error: unknown) => {
    if (hasCode(error, "EACCES", "ENOTDIR")) return null;
    throw error;
  });
  if (!socket) throw new Refusal("no_server", `No Wayleave server is running on ${dataDir}.`);

  const body = Buffer.from(JSON.stringify({ name, input }));
  if (body.length > MAX_INPUT_BYTES) {
    socket.destroy();
    throw new Refusal("too_large", "The input is over 256 MB. Stop the server and run it again.");
  }
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    const headers = { connection: "close" };
    request({ method: "POST", headers, createConnection: () => socket }, resolve)
      .on("error", reject)
      .end(body);
  })
    .then((response): unknown => {
      const summary = response.headers[SUMMARY_HEADER];
      if (typeof summary !== "string") return json(response);
      return new LongAnswer(textOf(response), JSON.parse(decodeURIComponent(summary)));
    })
    .catch(() => {
      throw new Refusal(
        "server_stopped",
        "The server stopped before it answered. Check whether the command took effect, then run it again.",
      );
    });
  if (reply instanceof LongAnswer) return reply;
  const parsed = answerSchema.parse(reply);
  if ("error" in parsed) throw new Refusal(parsed.error.code, parsed.error.message);
  return parsed.output;
}

async function* textOf(response: IncomingMessage): AsyncIterable<string> {
  try {
    yield* response.setEncoding("utf8");
  } catch {
    throw new Refusal(
      "cut_short",
      "The server stopped or failed part-way, so the output is not complete. Its log says why. Run the command again.",
    );
  }
}
