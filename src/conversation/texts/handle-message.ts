// One typed message: load its trip, read it, interpret it, and carry out what it means.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import { isMember, type Member } from "../../delivery/accounts.js";
import type { LastShown } from "../../delivery/last-shown.js";
import { forTraveller, newTrip } from "../../engine/apply.js";
import { commit } from "../../engine/commit.js";
import type { Engine } from "../../engine/engine.js";
import { MAX_MESSAGE_CHARS } from "../../language/read.js";
import { languageAt } from "../../people/account.js";
import type { Receipt } from "../../store/messages/inbox.js";
import type { Account } from "../../store/people/accounts.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { localDateAt } from "../../travel/dates.js";
import { repeatableId } from "../../travel/ids.js";
import { isRevisable } from "../../trip/request/changeable.js";
import { mayActFor } from "../colleagues.js";
import { readingContext } from "../reading-context.js";
import { tripsWithReceipts } from "../receipts.js";
import { carryOut, remarkTo } from "./carry-out.js";
import { say } from "./interpret/commands.js";
import { awaitsPrivateText } from "./interpret/free-text.js";
import { interpretKeyword, keywordIn } from "./interpret/keywords.js";
import { interpretMessage } from "./interpret/message.js";
import { interpretReceipt, receiptRequestIn } from "./interpret/receipt.js";
import { loadFacts, loadKeywordSubject } from "./load-facts.js";

type Message = {
  account: Account;
  receipt: Receipt;
  text: string;
  receivedAtMs: number;
  /** The trip that this account last acted on. */
  last: StoredTrip | null;
  shown: LastShown;
  /** The trip whose message this one replies to. The sender may be its approver, or only informed. */
  repliedTripId: string | null;
};

export async function handleMessage(
  engine: Engine,
  { account, receipt, text: typed, receivedAtMs, last, shown }: Message,
): Promise<void> {
  if (!isMember(account)) {
    const remark = account.standing === "member" && !account.person ? "no_email" : "not_a_member";
    await commit(engine, { receipt, posts: remarkTo(account, remark) });
    return;
  }
  const { person } = account;
  const current = last && (await mayActFor(engine, person, last.snapshot.trip)) ? last : null;
  const snapshot = current?.snapshot ?? null;
  // The same id if this is read again after a crash, or the trip's model budget would start afresh.
  const blank = newTrip(engine, person, account.id, repeatableId(`${receipt.key} ${receivedAtMs}`));
  const text = typed.trim();
  const conversation = { member: account, receipt, text, receivedAtMs, current, blank };

  if (typed.length > MAX_MESSAGE_CHARS) return carryOut(engine, conversation, say("too_long"));
  if (text === "")
    return carryOut(engine, conversation, { kind: "form", form: "trip", tripId: null });
  const keyword = keywordIn(text, snapshot);
  if (keyword) {
    const subject = await loadKeywordSubject(engine, keyword, person.id, current);
    const hasTravelDesk = engine.deskOn.length + engine.admins.length > 0;
    const command = interpretKeyword(keyword, subject?.snapshot ?? null, { hasTravelDesk });
    return carryOut(engine, { ...conversation, current: subject }, command);
  }

  const isPrivate = awaitsPrivateText(snapshot);
  const context = readingContext(engine, account, snapshot, receivedAtMs);
  const request = receiptRequestIn(text);
  // "Invoice goes to the client" may well be the reason that was asked for.
  if (request && !(isPrivate && request.about.length > 0)) {
    const command = interpretReceipt(request, {
      trips: await tripsWithReceipts(engine, person),
      shownId: shown.tripId,
      today: localDateAt(receivedAtMs, context.timeZone),
    });
    const member = command && (await withLanguage(engine, account, request.language));
    if (member) return carryOut(engine, { ...conversation, member }, command);
  }

  const reading = await (isPrivate ? engine.plainReader : engine.reader).read(text, context, {
    tripId: snapshot && isRevisable(snapshot) ? snapshot.trip.id : blank.id,
    personId: person.id,
  });
  // People are answered in the language that they last asked for, or clearly wrote a request in.
  const { proposal } = reading;
  const writtenIn = proposal.kind === "trip" && !isPrivate ? reading.language : null;
  const language = proposal.kind === "language" ? proposal.language : writtenIn;
  const member = await withLanguage(engine, account, language);

  const senderId = person.id;
  const turn = { senderId, current: snapshot, text, context, reading, receivedAtMs, shown };
  const facts = await loadFacts(engine, member.person, current, turn);
  const theirs = facts.colleague ? forTraveller(blank, facts.colleague) : blank;
  await carryOut(
    engine,
    { ...conversation, member, reading, blank: theirs },
    interpretMessage(turn, facts),
  );
}

async function withLanguage(
  ports: Pick<Stores, "db" | "people">,
  member: Member,
  language: string | null,
): Promise<Member> {
  if (language === null || language === languageAt(member)) return member;
  const person = await ports.db.person.update({
    where: { id: member.person.id },
    data: { language },
  });
  ports.people.changed({ ...member, person });
  return { ...member, person };
}
