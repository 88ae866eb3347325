// Does what a typed message was found to mean: applies an event to a trip, or just replies.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Member } from "../../delivery/accounts.js";
import { toAdmins } from "../../delivery/lanes.js";
import { absenceWrites } from "../../engine/approvals/move-requests.js";
import { checkBooking } from "../../engine/buying/poll-bookings.js";
import { commit, type Writes } from "../../engine/commit.js";
import { statusPosts } from "../../engine/jobs-and-posts.js";
import type { Engine } from "../../engine/engine.js";
import { pickEvent, sealFor, sealWishes } from "../../engine/shopping/choices.js";
import { situationOf } from "../../engine/shopping/policy-facts.js";
import { applyAsTraveller } from "../../engine/shopping/traveller-events.js";
import type { ReadResult } from "../../language/reader.js";
import { toConversation, type Outgoing, type Remark } from "../../messages/outbound.js";
import { languageAt } from "../../people/account.js";
import { approversByAddress } from "../../policy/policy.js";
import { peopleByEmail } from "../../store/people/people.js";
import { answerQuestion } from "../../policy/wording/checks.js";
import type { Receipt } from "../../store/messages/inbox.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { localDateAt } from "../../travel/dates.js";
import type { Proposal } from "../../travel/proposal.js";
import type { TravellerEvent } from "../../trip/events.js";
import { hasTag } from "../../trip/machine.js";
import { codeOf, dayOf } from "../../trip/request/draft.js";
import { readingContext } from "../reading-context.js";
import type { Command, TripCommand } from "./interpret/commands.js";
import { preferencePosts, profileChangeIn } from "./lasting-wishes.js";
import type { TripQuestion } from "./trip-question.js";

export type Conversation = {
  member: Member;
  receipt: Receipt;
  text: string;
  receivedAtMs: number;
  reading?: ReadResult;
  /** A trip waits for personal details or a reason, so the words are not quoted back. */
  isPrivate?: boolean;
  current: StoredTrip | null;
  /** Stored only if this message starts a trip. */
  blank: StoredTrip;
};

export type Step = { conversation: Conversation; command: Command };

/** These are about no trip. Any other remark names the one that it is about. */
const GENERAL: Remark[] = [
  "help",
  "thanks",
  "too_long",
  "no_trip",
  "mixed_ways",
  "language_set",
  "no_desk",
  "nothing_waiting",
  "nothing_to_check",
  "started_over",
];
const LONGEST_QUOTE_CHARS = 300;

export function carryOut(
  engine: Engine,
  conversation: Conversation,
  command: Command,
): Promise<void> {
  return carryOutAll(engine, [{ conversation, command }]);
}

/**
 * Only the last commit marks the message as done. So a change of request, which must be made once, goes
 * last, after steps such as showing what a cancellation would refund, which a crash may repeat.
 */
export async function carryOutAll(engine: Engine, steps: Step[]): Promise<void> {
  const posts: Outgoing[] = [];
  const moves: { conversation: Conversation; command: TripCommand }[] = [];
  let writes: Writes = {};
  for (const { conversation, command } of steps) {
    const profile = profileChangeIn(engine.cipher, conversation, command);
    if (profile) {
      posts.push(profile.post);
      writes = { ...writes, ...profile.writes };
      if (profile.isAll) continue;
    }
    if ("otherwise" in command) moves.push({ conversation, command });
    else {
      const reply = await replyTo(engine, conversation, command);
      posts.push(...reply.posts);
      writes = { ...writes, ...reply.writes };
    }
  }
  const isOnce = ({ command }: Step): number => Number(command.kind !== "event");
  const inOrder = moves.toSorted((a, b) => isOnce(a) - isOnce(b));
  const last = inOrder.pop();
  const receipt = steps[0]?.conversation.receipt;
  if (!last) {
    await commit(engine, { ...writes, receipt, posts });
    return;
  }
  if (Object.keys(writes).length > 0) await commit(engine, writes);
  for (const { conversation, command } of inOrder)
    await applyToTrip(engine, conversation, command, {});
  await applyToTrip(engine, last.conversation, last.command, { receipt, posts });
}

async function replyTo(
  engine: Engine,
  conversation: Conversation,
  command: Exclude<Command, TripCommand>,
): Promise<{ posts: Outgoing[]; writes?: Writes }> {
  const { member, current, text, receivedAtMs } = conversation;
  const accountId = member.id;
  const seal = (value: unknown): Promise<string> =>
    engine.vault.put(value, { personId: member.person.id, tripId: null });
  const showing = (
    trip: StoredTrip | null,
    remark?: Remark,
  ): { posts: Outgoing[]; writes?: Writes } => {
    // An "ok" to a remark is no yes to the terms below it.
    const buttonOnly = remark !== undefined && remark !== "language_set" && remark !== "which_trip";
    const status = trip ? statusPosts(trip, member, { buttonOnly }) : [];
    const writes = trip ? { sender: { id: accountId, tripId: trip.id } } : undefined;
    return { posts: [...remarkTo(member, remark), ...status], writes };
  };
  switch (command.kind) {
    case "remark": {
      const isOfTrip = current && !GENERAL.includes(command.remark);
      const writes = isOfTrip ? { sender: { id: accountId, tripId: current.id } } : undefined;
      return { posts: remarkTo(member, command.remark, current), writes };
    }
    case "quote": {
      const words =
        text.length > LONGEST_QUOTE_CHARS
          ? `${text.slice(0, LONGEST_QUOTE_CHARS).toWellFormed()}…`
          : text;
      const quote = conversation.isPrivate ? undefined : await seal(words);
      return {
        posts: [toConversation({ kind: "remark", accountId, remark: command.remark, quote })],
      };
    }
    case "form": {
      const { remark, ...form } = command;
      const preferences = form.form === "profile" ? preferencePosts(engine.cipher, member) : [];
      return {
        posts: [
          ...remarkTo(member, remark),
          ...preferences,
          toConversation({ ...form, accountId }),
        ],
      };
    }
    case "receipt":
    case "receipts":
      return { posts: [toConversation({ ...command, accountId })] };
    case "whichTrip": {
      const { trips, moreCount, unknownName } = command;
      const asked: TripQuestion = { accountId, text, tripIds: trips, askedAtMs: receivedAtMs };
      const unknown =
        unknownName && (await seal(unknownName.slice(0, LONGEST_QUOTE_CHARS).toWellFormed()));
      const post = { kind: "whichTrip", accountId, trips, moreCount, unknown } as const;
      return { posts: [toConversation({ ...post, question: await seal(asked) })] };
    }
    case "status":
      return showing(current, command.remark);
    case "check": {
      const checked = current && (await checkBooking(engine, current));
      if (!checked) return showing(null, "nothing_to_check");
      const { stored, found } = checked;
      const { state, trip } = stored.snapshot;
      // The report points to the confirmation code. An open change or cancellation hides it on the
      // trip's own message, so the list of trips is shown instead.
      const hidesCode = trip.bookingBeforeChange || hasTag(state, "cancelling");
      if (!REPORTS[found] || !hidesCode) return showing(stored, REPORTS[found]);
      const list = toConversation({ kind: "overview", accountId });
      return { posts: [...remarkTo(member, REPORTS[found], stored), list] };
    }
    case "overview":
    case "console":
    case "ownData":
      return { posts: [toConversation({ kind: command.kind, accountId })] };
    case "eraseData": {
      const personId = member.person.id;
      const asking = toAdmins(engine, (email) => ({
        kind: "erasure",
        email,
        requesterId: personId,
      }));
      return {
        posts: [
          ...remarkTo(member, asking.length > 0 ? "erasure_asked" : "erasure_by_admin"),
          ...asking,
        ],
      };
    }
    case "policy":
      return { posts: [await policyAnswer(engine, conversation, command.question)] };
    case "endAbsence": {
      const { posts = [], ...writes } = absenceWrites(engine, member.person.id, null);
      return { posts: [...remarkTo(member, "welcome_back"), ...posts], writes };
    }
    case "startOver": {
      const isKept = current !== null && current.snapshot.state !== "cancelled";
      const posts = remarkTo(member, isKept ? "started_over_keeping" : "started_over");
      return { posts, writes: { sender: { id: accountId, tripId: null, shownTripId: null } } };
    }
  }
}

/** The trip's own message and news say what a supplier has changed. */
const REPORTS = {
  disruption: undefined,
  nothing: "supplier_sees_nothing",
  no_answer: "supplier_is_silent",
  by_hand: "no_supplier_to_ask",
} as const;

export function remarkTo(
  { id }: { id: string },
  remark: Remark | undefined,
  about?: StoredTrip | null,
): Outgoing[] {
  if (!remark) return [];
  return about && about.revision > 0 && !GENERAL.includes(remark)
    ? [toConversation({ kind: "tripRemark", accountId: id, remark, tripId: about.id })]
    : [toConversation({ kind: "remark", accountId: id, remark })];
}

async function applyToTrip(
  engine: Engine,
  conversation: Conversation,
  command: TripCommand,
  { receipt, posts: replies = [] }: Pick<Writes, "receipt" | "posts">,
): Promise<void> {
  const { member, reading, current, blank } = conversation;
  if (current && command.dropsCurrent)
    await applyAsTraveller(
      engine,
      current,
      { type: "cancel", round: current.snapshot.trip.round },
      { from: member },
    );
  const trip = current && !command.startsTrip ? current : blank;
  const event = await eventFor(engine, conversation, trip, command);
  const posts = [...replies, ...remarkTo(member, command.remark)];
  const result =
    event &&
    (await applyAsTraveller(engine, trip, event, { receipt, from: member, afresh: true, posts }));
  if (!result || result.kind === "notNow") {
    await commit(engine, {
      receipt,
      posts: [...replies, ...remarkTo(member, command.otherwise, trip)],
    });
  } else if (result.kind === "refused") {
    const terms = result.why === "policy_changed" ? statusPosts(result.stored, member) : [];
    await commit(engine, {
      receipt,
      posts: [...replies, ...remarkTo(member, result.why, trip), ...terms],
    });
  }

  // When the model is unavailable or nearly out of budget, the form is offered, if a trip was stored.
  const wantsForm = reading?.wrapUp || (reading?.fallback && reading.unread.length > 0);
  if (wantsForm && event?.type === "wish" && result && result.stored.revision > 0) {
    const form = { kind: "form", form: "trip", accountId: member.id, tripId: trip.id } as const;
    await commit(engine, { posts: [toConversation(form)] });
  }
}

/** An event holds a digest in place of anything that was typed. The text itself is stored encrypted. */
async function eventFor(
  engine: Engine,
  { member, text, reading }: Conversation,
  trip: StoredTrip,
  command: TripCommand,
): Promise<TravellerEvent | null> {
  const seal = (value: unknown): Promise<string> => sealFor(engine, trip, value);
  switch (command.kind) {
    case "event":
      return command.event;
    case "pick":
      return pickEvent(engine, trip.snapshot.trip, command.entry, command.hotel);
    case "reason":
      return { type: "reason", round: command.round, reason: await seal(text) };
    case "reply": {
      const { approvalId } = command;
      return { type: "reply", approvalId, by: member.person.id, text: await seal(text) };
    }
    case "answers": {
      const answers = await seal(command.answers);
      return { type: "wish", wishes: {}, answers, source: { via: "rules" } };
    }
    case "wish":
    case "dropPart": {
      const source = {
        via: reading?.reader ?? "rules",
        text: await seal(text),
        model: reading?.model ?? undefined,
        promptVersion: reading?.promptVersion ?? undefined,
      };
      const wishes =
        command.kind === "wish" ? await sealWishes(engine, trip, command.wishes) : command.wishes;
      const edit = command.kind === "wish" ? command.edit : undefined;
      return { type: "wish", wishes, source, edit };
    }
  }
}

async function policyAnswer(
  ports: Stores & Pick<Engine, "company">,
  { member, current, receivedAtMs }: Conversation,
  { topic, place: asked }: Extract<Proposal, { kind: "policy_question" }>,
): Promise<Outgoing> {
  const leg = current?.snapshot.trip.draft.legs[0];
  // An unclear place gets the general answer, and never another city's.
  const place = (asked ? codeOf(asked) : codeOf(leg?.destination)) ?? null;
  const today = localDateAt(
    receivedAtMs,
    readingContext(ports, member, null, receivedAtMs).timeZone,
  );
  const date = (place === codeOf(leg?.destination) ? dayOf(leg?.date) : undefined) ?? today;
  const situation = await situationOf(ports, member.person, {}, null);
  const policy = await ports.policies.current();
  const lines = answerQuestion(
    policy,
    { topic, place, date },
    situation,
    languageAt(member),
    await peopleByEmail(ports.db, approversByAddress(policy)),
  );
  return toConversation({ kind: "policy", accountId: member.id, lines });
}
