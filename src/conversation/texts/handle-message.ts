// Reads one typed message and acts on it. A reader proposes; the machine may refuse.
import { MAX_MESSAGE_CHARS } from "../../language/read.js";
import { answerQuestion } from "../../policy/wording/checks.js";
import { languageAt, localeAt } from "../../people/account.js";
import { turnTo, type Account } from "../../store/people/accounts.js";
import type { Receipt } from "../../store/messages/inbox.js";
import { takeLastShown } from "../../store/messages/last-shown.js";
import { loadTrip, type StoredTrip } from "../../store/trips/trips.js";
import { isTimeZone, localDateAt } from "../../travel/dates.js";
import { placeByCode } from "../../travel/places/places.js";
import type { Proposal, ReadingContext } from "../../travel/proposal.js";
import { codeOf, dayOf } from "../../trip/request/draft.js";
import { questionIn } from "../../trip/request/shopping-list.js";
import { isRevisable } from "../../trip/request/changeable.js";
import { newTrip } from "../../engine/apply.js";
import { commandIn } from "./keywords.js";
import { commit } from "../../engine/commit.js";
import type { Engine } from "../../engine/engine.js";
import { repeatableId } from "../../travel/ids.js";
import { mayActFor } from "../colleagues.js";
import { statusPosts } from "../../engine/effects.js";
import { absenceWrites } from "../../engine/approvals/move-requests.js";
import { awaitsWords, moveFor, moveForCommand } from "./interpret-message.js";
import { remarkMove, type Move, type Turn } from "./commands.js";
import { isMember, type Member } from "../../delivery/accounts.js";
import { toConversation, type Outgoing, type Remark } from "../../messages/outbound.js";
import { situationOf } from "../../engine/shopping/policy-facts.js";
import { applyAsTraveller } from "../../engine/shopping/traveller-events.js";

export type Message = { account: Account; receipt: Receipt; text: string; receivedAtMs: number };

export async function converse(
  engine: Engine,
  { account, receipt, text: typed, receivedAtMs }: Message,
): Promise<void> {
  if (!isMember(account)) {
    const remark = account.standing === "member" && !account.person ? "no_email" : "not_a_member";
    await commit(engine, { receipt, posts: [remarkTo(account, remark)] });
    return;
  }
  const inHand = account.tripId ? await loadTrip(engine.db, account.tripId) : null;
  const current =
    inHand && (await mayActFor(engine, account.person, inHand.snapshot.trip)) ? inHand : null;
  const text = typed.trim();
  const turn = {
    member: account,
    current,
    // The same id if this is read again after a crash, or the trip's model budget would start afresh.
    blank: newTrip(
      engine,
      account.person,
      account.id,
      repeatableId(`${receipt.key} ${receivedAtMs}`),
    ),
    text,
    context: readingContext(account, current, receivedAtMs),
    receivedAtMs,
    shown: await takeLastShown(engine.db, account.id),
  };
  if (typed.length > MAX_MESSAGE_CHARS)
    return carryOut(engine, turn, receipt, remarkMove("too_long"));
  if (text === "")
    return carryOut(engine, turn, receipt, { kind: "form", form: "trip", tripId: null });
  const isPrivate =
    current !== null && (awaitsWords(current) || current.snapshot.state === "reviewing.details");
  const command = commandIn(text);
  // "Away from home for three weeks" may well be the reason that was asked for.
  if (command && !(isPrivate && ["away", "report", "console"].includes(command))) {
    return carryOut(engine, turn, receipt, await moveForCommand(engine, turn, command));
  }

  // A reason may be medical, so what is typed while one is awaited is never sent to a model.
  const scope = {
    tripId: current && isRevisable(current) ? current.id : turn.blank.id,
    personId: account.person.id,
  };
  const reading = await (isPrivate ? engine.plainReader : engine.reader).read(
    text,
    turn.context,
    scope,
  );
  const { proposal } = reading;
  const spoken =
    proposal.kind === "language"
      ? proposal.language
      : proposal.kind === "trip" && !isPrivate
        ? reading.language
        : null;
  const member = await withLanguage(engine, account, spoken);
  const move = await moveFor(engine, { ...turn, member, reading });
  await carryOut(engine, { ...turn, member }, receipt, move);

  const wantsForm = reading.wrapUp || (reading.fallback !== null && reading.unread.length > 0);
  // A request that was refused has no trip for a form to be about.
  const isWish = move.kind === "event" && move.event.type === "wish";
  if (wantsForm && isWish && (await loadTrip(engine.db, move.trip.id))) {
    await commit(engine, {
      posts: [
        toConversation({ kind: "form", form: "trip", accountId: account.id, tripId: move.trip.id }),
      ],
    });
  }
}

async function carryOut(
  engine: Engine,
  turn: Omit<Turn, "reading">,
  receipt: Receipt,
  move: Move,
): Promise<void> {
  const { member } = turn;
  const accountId = member.id;
  const say = async (...posts: Outgoing[]): Promise<void> => {
    await commit(engine, { receipt, posts });
  };
  switch (move.kind) {
    case "event": {
      const posts = (move.remarks ?? []).map((remark) => remarkTo(member, remark));
      const applied = await applyAsTraveller(engine, move.trip, move.event, {
        receipt,
        from: member,
        afresh: true,
        posts,
      });
      if (applied.kind === "refused") {
        const terms = applied.why === "policy_changed" ? statusPosts(applied.stored, member) : [];
        return say(remarkTo(member, applied.why), ...terms);
      }
      return applied.kind === "notNow" ? say(remarkTo(member, move.otherwise)) : undefined;
    }
    case "remark":
      return say(remarkTo(member, move.remark));
    case "form":
      return say(toConversation({ kind: "form", accountId, form: move.form, tripId: move.tripId }));
    case "status": {
      const buttonOnly = move.remark === "use_the_button";
      const terms = move.trip ? statusPosts(move.trip, member, { buttonOnly }) : [];
      return say(remarkTo(member, move.remark), ...terms);
    }
    case "overview": {
      const remarks = move.remark ? [remarkTo(member, move.remark)] : [];
      return say(...remarks, toConversation({ kind: "overview", accountId }));
    }
    case "console":
    case "ownData":
      return say(toConversation({ kind: move.kind, accountId }));
    case "policy":
      return say(await policyAnswer(engine, turn, move.question));
    case "return":
      await commit(engine, {
        ...absenceWrites(engine, member.person.id, null),
        receipt,
        posts: [remarkTo(member, "welcome_back")],
      });
      return;
    case "startOver":
      await commit(engine, {
        receipt,
        posts: [remarkTo(member, "started_over")],
        besides: [turnTo(accountId, null)],
      });
  }
}

function remarkTo({ id }: Account, remark: Remark): Outgoing {
  return toConversation({ kind: "remark", accountId: id, remark });
}

export function readingContext(
  account: Account,
  current: StoredTrip | null,
  nowMs: number,
): ReadingContext {
  const home = placeByCode(account.person?.homeAirport ?? account.person?.usualOrigin ?? "");
  const timeZone =
    account.timeZone && isTimeZone(account.timeZone) ? account.timeZone : (home?.timeZone ?? "UTC");
  const context = { nowMs, timeZone, locale: localeAt(account) };
  if (!current || current.snapshot.state === "cancelled") return context;
  const { trip, state } = current.snapshot;
  const [leg] = trip.draft.legs;
  const field = state === "drafting" ? questionIn(trip)?.field : undefined;
  const asked =
    field === "checkIn"
      ? "date"
      : field === "checkOut"
        ? "returnDate"
        : field === "forWhom"
          ? undefined
          : field;
  return { ...context, asked, departDate: dayOf(leg.date), origin: codeOf(leg.origin) };
}

/** People are answered in the language that they last clearly wrote a request in, or asked for. */
async function withLanguage(
  engine: Engine,
  member: Member,
  language: string | null,
): Promise<Member> {
  if (language === null || language === languageAt(member)) return member;
  const person = await engine.db.person.update({
    where: { id: member.person.id },
    data: { language },
  });
  return { ...member, person };
}

async function policyAnswer(
  engine: Engine,
  { member, current, receivedAtMs }: Omit<Turn, "reading">,
  { topic, place: asked }: Extract<Proposal, { kind: "policy_question" }>,
): Promise<Outgoing> {
  const leg = current?.snapshot.trip.draft.legs[0];
  // An unclear place gets the general answer, and never another city's.
  const place = (asked ? codeOf(asked) : codeOf(leg?.destination)) ?? null;
  const today = localDateAt(receivedAtMs, readingContext(member, null, receivedAtMs).timeZone);
  const date = (place === codeOf(leg?.destination) ? dayOf(leg?.date) : undefined) ?? today;
  const situation = await situationOf(engine, member.person, {}, null);
  const lines = answerQuestion(
    await engine.policies.current(),
    { topic, place, date },
    situation,
    languageAt(member),
  );
  return toConversation({ kind: "policy", accountId: member.id, lines });
}
