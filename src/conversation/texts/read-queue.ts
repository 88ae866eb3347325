// Texts are stored before they are acknowledged, and read afterwards, in order per conversation.
import { z } from "zod";
import { senderSchema } from "../../people/account.js";
import { drainLane, oldestIn, releaseLane } from "../../store/queue/ordering-locks.js";
import { MAX_MESSAGE_CHARS } from "../../language/read.js";
import { accountIdOf, markUsed, setReachable } from "../../store/people/accounts.js";
import { receive, unreadIn, type Receipt } from "../../store/messages/inbox.js";
import { commit } from "../../engine/commit.js";
import { handleMessage } from "./handle-message.js";
import type { Engine } from "../../engine/engine.js";
import { sendMissedPosts } from "../../delivery/missed-messages.js";
import { recognise, Unidentified } from "../../delivery/accounts.js";
import { postpone, problemOf } from "../../delivery/postpone.js";
import { toConversation } from "../../messages/outbound.js";

const incomingSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("text"), sender: senderSchema, text: z.string() }),
  z.object({ kind: z.literal("presence"), sender: senderSchema, installed: z.boolean() }),
  /** Stands for every message that was over the sender's limit in one minute. */
  z.object({ kind: z.literal("flood"), sender: senderSchema }),
]);
export type Incoming = z.infer<typeof incomingSchema>;

/** A delivery whose key has been seen before changes nothing. */
export async function accept(engine: Engine, key: string, incoming: Incoming): Promise<void> {
  const lane = accountIdOf(incoming.sender);
  // One character over the limit is enough to refuse it by.
  const kept =
    incoming.kind === "text"
      ? { ...incoming, text: incoming.text.slice(0, MAX_MESSAGE_CHARS + 1) }
      : incoming;
  await engine.queue.add(engine.db, [{ id: engine.newId(), queue: "read", data: { lane } }], {
    once: receive(key, lane, engine.cipher.seal(kept), engine.nowMs()),
    writes: [],
  });
  engine.queue.wake(["read"]);
}

export async function readLane(engine: Engine, lane: string, jobId: string): Promise<void> {
  await drainLane(engine.db, unreadIn(lane), jobId, async ([row]) => {
    if (!row) return true;
    const receipt: Receipt = { kind: "text", key: row.key, accountId: lane };
    const incoming = incomingSchema.parse(engine.cipher.open(row.body ?? new Uint8Array()));
    const receivedAtMs = row.receivedAt.getTime();
    try {
      await read(engine, incoming, receipt, receivedAtMs);
      return true;
    } catch (error) {
      if (!(error instanceof Unidentified)) throw error;
      const waitedMs = engine.nowMs() - receivedAtMs;
      await postpone(engine, {
        queue: "read",
        lane,
        held: unreadIn(lane),
        jobId,
        backOffMs: 1000 + waitedMs,
        failure: error.failure,
        problem: problemOf(error.failure, receivedAtMs, waitedMs),
      });
      return false;
    }
  });
}

async function read(
  engine: Engine,
  incoming: Incoming,
  receipt: Receipt,
  receivedAtMs: number,
): Promise<void> {
  const { accountId } = receipt;
  if (incoming.kind === "text") {
    const account = await recognise(engine, incoming.sender);
    await markUsed(engine.db, account.id, engine.nowMs());
    await handleMessage(engine, { account, receipt, text: incoming.text, receivedAtMs });
  } else if (incoming.kind === "flood") {
    await recognise(engine, incoming.sender);
    const posts = [toConversation({ kind: "remark", accountId, remark: "too_fast" })];
    await commit(engine, { receipt, posts });
  } else {
    const account = incoming.installed ? await recognise(engine, incoming.sender) : null;
    await setReachable(engine.db, accountId, incoming.installed);
    if (account) await sendMissedPosts(engine, account);
    await commit(engine, { receipt });
  }
}

/** A text that cannot be read is owned up to and passed over, so that the next one can be. */
export async function skipUnreadable(engine: Engine, lane: string, jobId: string): Promise<void> {
  const [row] = await oldestIn(engine.db, unreadIn(lane));
  engine.log.error({ key: row?.key ?? null }, "Gave up reading a message");
  await commit(engine, {
    receipt: row ? { kind: "text", key: row.key, accountId: lane } : undefined,
    posts: row
      ? [toConversation({ kind: "remark", accountId: lane, remark: "could_not_read" })]
      : [],
    jobs: [{ id: engine.newId(), queue: "read", data: { lane } }],
    also: (tx) => releaseLane(tx, unreadIn(lane), jobId),
  });
}
