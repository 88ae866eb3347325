// Does what a typed message was found to mean: applies an event to a trip, or just replies.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Member } from "../../delivery/accounts.js";
import { absenceWrites } from "../../engine/approvals/move-requests.js";
import { commit, type Writes } from "../../engine/commit.js";
import { statusPosts } from "../../engine/jobs-and-posts.js";
import type { Engine } from "../../engine/engine.js";
import { pickEvent, sealFor, sealWishes } from "../../engine/shopping/choices.js";
import { situationOf } from "../../engine/shopping/policy-facts.js";
import { applyAsTraveller } from "../../engine/shopping/traveller-events.js";
import type { ReadResult } from "../../language/reader.js";
import { toConversation, type Outgoing, type Remark } from "../../messages/outbound.js";
import { languageAt } from "../../people/account.js";
import { answerQuestion } from "../../policy/wording/checks.js";
import type { Receipt } from "../../store/messages/inbox.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { localDateAt } from "../../travel/dates.js";
import type { Proposal } from "../../travel/proposal.js";
import type { TravellerEvent } from "../../trip/events.js";
import { codeOf, dayOf } from "../../trip/request/draft.js";
import { readingContext } from "../reading-context.js";
import type { Command, TripCommand } from "./interpret/commands.js";

export type Conversation = {
  member: Member;
  receipt: Receipt;
  text: string;
  receivedAtMs: number;
  /** Absent when the message was a keyword. */
  reading?: ReadResult;
  current: StoredTrip | null;
  /** Stored only if this message starts a trip. */
  blank: StoredTrip;
};

export async function carryOut(
  engine: Engine,
  conversation: Conversation,
  command: Command,
): Promise<void> {
  if ("otherwise" in command) return applyToTrip(engine, conversation, command);
  const { member, receipt, current } = conversation;
  const accountId = member.id;
  const reply = async (posts: Outgoing[], writes?: Writes): Promise<void> => {
    await commit(engine, { ...writes, receipt, posts });
  };
  switch (command.kind) {
    case "remark":
      return reply(remarkTo(member, command.remark));
    case "form":
    case "receipt":
    case "receipts":
      return reply([toConversation({ ...command, accountId })]);
    case "status": {
      const buttonOnly = command.remark === "use_the_button";
      const status = current ? statusPosts(current, member, { buttonOnly }) : [];
      return reply([...remarkTo(member, command.remark), ...status]);
    }
    case "overview":
      return reply([
        ...remarkTo(member, command.remark),
        toConversation({ kind: "overview", accountId }),
      ]);
    case "console":
    case "ownData":
      return reply([toConversation({ kind: command.kind, accountId })]);
    case "policy":
      return reply([await policyAnswer(engine, conversation, command.question)]);
    case "endAbsence":
      return reply(remarkTo(member, "welcome_back"), absenceWrites(engine, member.person.id, null));
    case "startOver":
      return reply(remarkTo(member, "started_over"), { sender: { id: accountId, tripId: null } });
  }
}

export function remarkTo({ id }: { id: string }, remark: Remark | undefined): Outgoing[] {
  return remark ? [toConversation({ kind: "remark", accountId: id, remark })] : [];
}

async function applyToTrip(
  engine: Engine,
  conversation: Conversation,
  command: TripCommand,
): Promise<void> {
  const { member, receipt, reading, current, blank } = conversation;
  const trip = current && !command.startsTrip ? current : blank;
  const event = await eventFor(engine, conversation, trip, command);
  const posts = remarkTo(member, command.remark);
  const result =
    event &&
    (await applyAsTraveller(engine, trip, event, { receipt, from: member, afresh: true, posts }));
  if (!result || result.kind === "notNow") {
    await commit(engine, { receipt, posts: remarkTo(member, command.otherwise) });
  } else if (result.kind === "refused") {
    const terms = result.why === "policy_changed" ? statusPosts(result.stored, member) : [];
    await commit(engine, { receipt, posts: [...remarkTo(member, result.why), ...terms] });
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
      return { type: "wish", wishes, source };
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
  const lines = answerQuestion(
    await ports.policies.current(),
    { topic, place, date },
    situation,
    languageAt(member),
  );
  return toConversation({ kind: "policy", accountId: member.id, lines });
}
