// Texts are stored before they are acknowledged, and read afterwards, in order per conversation.
import { beginUnit, type Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Jobs, Runtime } from "../../delivery/ports.js";
import { lastShownTo } from "../../delivery/last-shown.js";
import { passLane, postpone, problemOf } from "../../delivery/postpone.js";
import { recordSentTo } from "../../delivery/send-results.js";
import { save } from "../../store/db/atomic-write.js";
import { unreadIn, type Receipt, type Unread } from "../../store/messages/inbox.js";
import type { JobRun } from "../../store/queue/job.js";
import {
  nextBatch,
  passLock,
  takeBatch,
  unlock,
  type Batch,
} from "../../store/queue/ordering-locks.js";
import { commit } from "../../engine/commit.js";
import { handleTypedAnswer } from "./approvers/handle-typed-answer.js";
import { handleTakingBack } from "./approvers/taking-back.js";
import { tripAskedAbout } from "./approvers/open-question.js";
import { remarkTo } from "./carry-out.js";
import { handleBorrowed } from "./handle-borrowed.js";
import { handleEdit } from "./handle-edit.js";
import { handleMessage, withLanguage, type Message } from "./handle-message.js";
import { handlePresence } from "./handle-presence.js";
import { awaitsPrivateText } from "./interpret/free-text.js";
import { tellBalance } from "./notes.js";
import { ownTrip } from "./own-trips.js";
import { inReplyTo, withColleaguesNamed } from "./references.js";
import { Arrival, incomingSchema, type Incoming } from "./accept.js";
import { handleGroupText } from "../groups/typed.js";
import { readingContext } from "../reading-context.js";
import { readFirst } from "../../language/first-reading.js";
import { handleGuestText } from "../guests/handle-text.js";
import { handleSafetyText } from "../safety/typed.js";
import { handleLateClick } from "../clicks/late-click.js";
import type { Engine } from "../../engine/engine.js";
import { followToThread, isMember, recognise, Unidentified } from "../../delivery/accounts.js";
import { toConversation } from "../../messages/outbound.js";

export async function readLane(engine: Engine, accountId: string, job: JobRun): Promise<void> {
  const lane = unreadIn(accountId);
  const arrival = job.inMemory instanceof Arrival ? job.inMemory : null;
  // The job that holds the lane will read it.
  if (arrival?.locks.size === 0) return;
  let batch: Batch<Unread> | null =
    arrival?.locks.get(lane.name) === 0
      ? { items: [arrival.row], arrivals: 0 }
      : await takeBatch(engine.db, lane, job.id);
  for (; batch; batch = await nextBatch(engine.db, lane, job.id)) {
    for (const row of batch.items) if (!(await readOrWait(engine, accountId, job.id, row))) return;
    if (batch.arrivals === null) continue;
    const unlocking = unlock(new Map([[lane.name, batch.arrivals]]), job.id);
    const ending = engine.queue.finishing(job.id, unlocking.allFreed);
    await save(engine.db, { writes: [unlocking, ...ending] });
    if (unlocking.locks.size > 0) return;
  }
}

/** False if the platform cannot say who wrote it. A later job then has the lane. */
async function readOrWait(
  engine: Engine,
  lane: string,
  jobId: string,
  row: Unread,
): Promise<boolean> {
  const receipt: Receipt = { kind: "text", key: row.key, accountId: lane };
  const incoming = incomingSchema.parse(engine.cipher.open(row.body ?? new Uint8Array()));
  const receivedAtMs = row.receivedAt.getTime();
  try {
    await read(engine, incoming, receipt, receivedAtMs);
    return true;
  } catch (error) {
    if (!(error instanceof Unidentified)) throw error;
    const failingForMs = engine.nowMs() - receivedAtMs;
    await postpone(engine, {
      queue: "read",
      lane,
      fromJobId: jobId,
      backOffMs: 1000 + failingForMs,
      failingForMs,
      failure: error.failure,
      problem: problemOf(error.failure, receivedAtMs, failingForMs),
    });
    return false;
  }
}

async function read(
  engine: Engine,
  incoming: Incoming,
  receipt: Receipt,
  receivedAtMs: number,
): Promise<void> {
  const { accountId } = receipt;
  if (incoming.kind === "text") {
    await recordSentTo(accountId);
    const { ports, loaded, trip } = await beginUnit(engine, { accountId });
    const account = await recognise(ports, incoming.sender);
    await followToThread(ports, account, incoming.thread);
    const goesOn = Boolean(incoming.thread) && incoming.thread === account.thread;
    // This text now stands below whatever was shown.
    const now = new Date(engine.nowMs());
    ports.unit.sender = { id: accountId, lastUsedAt: now, shownAt: now, statusShownAt: null };
    const { messageId, editedAtMs } = incoming;
    const ofMessage = { ...receipt, messageId, editedAtMs };
    if (!isMember(account)) {
      const remark = account.standing === "member" && !account.person ? "no_email" : "not_a_member";
      await commit(ports, { receipt: ofMessage, posts: remarkTo(account, remark) });
      return;
    }
    const message = {
      account,
      receipt: ofMessage,
      text: await withColleaguesNamed(ports, account, incoming),
      receivedAtMs,
      last: trip,
      chosenTripId: incoming.chosenTripId,
      ...(await inReplyTo(ports, accountId, incoming, lastShownTo(loaded), goesOn)),
    };
    if (incoming.isBorrowed) return handleBorrowed(ports, message);
    if (editedAtMs !== undefined) return handleEdit(ports, message);
    await route(ports, message);
  } else if (incoming.kind === "click") {
    await handleLateClick(engine, incoming, receipt);
  } else if (incoming.kind === "flood") {
    await recognise(engine, incoming.sender);
    const posts = [toConversation({ kind: "remark", accountId, remark: "too_fast" })];
    await commit(engine, { receipt, posts });
  } else {
    await handlePresence(engine, incoming, receipt);
  }
}

/** The first handler that takes the text ends it. Only the last may show it to a model. */
async function route(engine: Engine, message: Message): Promise<void> {
  const { account, receipt, receivedAtMs, last } = message;
  const first = readFirst(message.text, readingContext(engine, account, null, receivedAtMs));
  if (first.text === "") return handleMessage(engine, message, first);
  if (await handleSafetyText(engine, message, first)) return;
  if (await handleGuestText(engine, message, first)) return;
  if (await handleTakingBack(engine, message, first)) return;
  if (await handleTypedAnswer(engine, message, first)) return;
  message.repliedTripId ??= await tripAskedAbout(engine, message, first);
  const isAboutTrip = message.chosenTripId ?? message.repliedTripId;
  if (!isAboutTrip && (await handleGroupText(engine, message, first))) return;
  if (first.balance) {
    const own = await ownTrip(engine, account.person, last?.id ?? null, last);
    // An approver may be asked the same in a reason or a reply.
    if (!awaitsPrivateText(own?.snapshot ?? null)) {
      const member = await withLanguage(engine, account, first.balance.language);
      return tellBalance(engine, { member, receipt }, first.balance);
    }
  }
  await handleMessage(engine, message, first, (lost) =>
    handleSafetyText(engine, message, first, lost),
  );
}

/** A text that cannot be read is owned up to and passed over, so that the next one can be. */
export async function skipUnreadable(
  ports: Stores & Runtime & Jobs,
  lane: string,
  jobId: string,
): Promise<void> {
  const [row] = (await takeBatch(ports.db, unreadIn(lane), jobId))?.items ?? [];
  ports.log.error({ key: row?.key ?? null }, "Gave up reading a message");
  const id = ports.newId();
  // In one statement, or a second run of this would pass over a good text too.
  const outcome = await commit(ports, {
    receipt: row && { kind: "text", key: row.key, accountId: lane },
    posts: row && [toConversation({ kind: "remark", accountId: lane, remark: "could_not_read" })],
    jobs: [{ id, queue: "read", data: { lane } }],
    besides: [passLock(unreadIn(lane).name, jobId, id)],
  });
  if (outcome !== "saved") await passLane(ports, { queue: "read", lane, fromJobId: jobId });
}
