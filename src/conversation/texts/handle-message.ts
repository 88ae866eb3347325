// One typed message: read it, find the trip that each of its instructions means, and carry them out.
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Member } from "../../delivery/accounts.js";
import { questionInView, UNSENT_INVITATION, type LastShown } from "../../delivery/last-shown.js";
import { newTrip } from "../../engine/apply.js";
import type { Engine } from "../../engine/engine.js";
import { readFirst, type FirstReading } from "../../language/first-reading.js";
import { MAX_MESSAGE_CHARS, readMessage } from "../../language/read.js";
import type { ReadResult } from "../../language/reader.js";
import { languageAt } from "../../people/account.js";
import { markDone, type Receipt } from "../../store/messages/inbox.js";
import { SEVERAL_TRIPS } from "../../store/people/accounts.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { localDateAt } from "../../travel/dates.js";
import { repeatableId } from "../../travel/ids.js";
import type { Reading } from "../../travel/proposal.js";
import { hasTag } from "../../trip/machine.js";
import { isChangeable, isOnlyASearch, isRevisable } from "../../trip/request/changeable.js";
import { readingContext } from "../reading-context.js";
import { carryOut, carryOutAll } from "./carry-out.js";
import { aboutCited, citedIn } from "./cited-trips.js";
import { say } from "./interpret/commands.js";
import { awaitsPrivateText, isTakenAsTyped } from "./interpret/free-text.js";
import { isWholeRequest } from "./interpret/known-trips.js";
import type { Pointers } from "./interpret/which-trip.js";
import { isAboutInvitation, pointToInvitation } from "./notes.js";
import { ownTrip } from "./own-trips.js";
import { stepsFor } from "./steps.js";
import { answerKey, openTripQuestion, tripChosenIn } from "./trip-question.js";
import { startGroup } from "../groups/typed.js";

export type Message = {
  account: Member;
  receipt: Receipt;
  text: string;
  receivedAtMs: number;
  /** The trip that this account last acted on. */
  last: StoredTrip | null;
  shown: LastShown;
  /** The trip whose message this one replies to. The sender may be its approver, or only informed. */
  repliedTripId: string | null;
  /** It was typed earlier, and this is the answer to "which trip?". */
  chosenTripId?: string;
};

/** How much of a message nothing could understand. */
export type Lost = "wholly" | "partly";

/** `takeLost` may take such a message instead, before anything is done about it. */
export async function handleMessage(
  engine: Engine,
  message: Message,
  first: FirstReading,
  takeLost?: (lost: Lost) => Promise<boolean>,
): Promise<void> {
  const { account, receipt, text: typed, receivedAtMs, shown } = message;
  const { person } = account;
  const last = await ownTrip(engine, person, message.last?.id ?? null, message.last);
  // The same id if this is read again after a crash, or the trip's model budget would start afresh.
  const blank = newTrip(engine, person, account.id, repeatableId(`${receipt.key} ${receivedAtMs}`));
  const text = typed.trim();
  const conversation = { member: account, receipt, text, receivedAtMs, current: last, blank };
  if (typed.length > MAX_MESSAGE_CHARS) return carryOut(engine, conversation, say("too_long"));
  if (text === "")
    return carryOut(engine, conversation, { kind: "form", form: "trip", tripId: null });

  const context = readingContext(engine, account, last?.snapshot ?? null, receivedAtMs);
  // Where two trips could be in hand, the built-in reader looks first, since the choice decides whether
  // a model may see the text.
  let glanced = last ? undefined : first.reading;
  const glance = (): Reading => (glanced ??= readMessage(text, context));
  const isAboutTrip = message.chosenTripId ?? message.repliedTripId;
  const isUnderInvitation = !isAboutTrip && shown.tripId === UNSENT_INVITATION;
  if (isUnderInvitation && !first.isOwnTrip && isAboutInvitation(text, glance()))
    return pointToInvitation(engine, conversation);

  const asked = questionInView(shown);
  const pointers: Pointers = {
    chosenId: message.chosenTripId,
    repliedId: message.repliedTripId,
    shownId: asked ? null : tripLastShown(shown, last, glance),
    isOwn: first.isOwnTrip,
    today: localDateAt(receivedAtMs, context.timeZone),
  };
  const question =
    asked && !pointers.chosenId && (await openTripQuestion(engine, account.id, asked));
  if (question) {
    const answer = { text, instruction: glance(), context, pointers };
    const chosenTripId = await tripChosenIn(engine, account, question, answer);
    if (chosenTripId) {
      const answered = { kind: "click", key: answerKey(asked), accountId: account.id } as const;
      engine.unit?.writes.push(markDone(answered, receivedAtMs));
      const earlier = { ...message, text: question.text, chosenTripId };
      return handleMessage(engine, earlier, readFirst(question.text, first.context));
    }
  }

  // Only the very next message can answer in words. The question's buttons go on working.
  if (asked && engine.unit?.sender) engine.unit.sender.shownTripId = null;
  if (question && ["yes", "no", "never_mind"].includes(glance().proposal.kind)) {
    return carryOut(engine, { ...conversation, current: null }, say("nothing_done"));
  }

  const inHand = await tripInHand(engine, account, last, glance, pointers);
  const isPrivate = [last, inHand].some((trip) => awaitsPrivateText(trip?.snapshot ?? null));
  // Reading a change is paid from the budget of the trip that it changes.
  const paysFor = ({ snapshot }: StoredTrip): boolean =>
    isRevisable(snapshot) || (isChangeable(snapshot) && !isWholeRequest(glance()));
  // A reason may mention another booking, and a new request an old one.
  const standsAlone =
    (isWholeRequest(first.reading) && !first.reading.others) ||
    (isPrivate && inHand && isTakenAsTyped(glance(), inHand.snapshot));
  const cited = standsAlone ? null : await citedIn(engine, person.id, text, context);
  const read = async (trip: StoredTrip | null): Promise<ReadResult> => {
    const result = await (isPrivate ? engine.plainReader : engine.reader).read(
      cited?.text ?? text,
      readingContext(engine, account, trip?.snapshot ?? null, receivedAtMs),
      { tripId: trip && paysFor(trip) ? trip.id : blank.id, personId: person.id },
    );
    return cited ? aboutCited(result, cited) : result;
  };
  const reading = await read(inHand);
  const isFreeText =
    !pointers.chosenId && inHand !== null && isTakenAsTyped(reading, inHand.snapshot);
  // People are answered in the language that they last wrote in. A bare "yes" or "2" tells none.
  const tellsLanguage = !isFreeText && !["yes", "no", "pick"].includes(reading.proposal.kind);
  const member = await withLanguage(engine, account, tellsLanguage ? reading.language : null);

  const scene = { ...conversation, member, reading, current: inHand, isPrivate };
  const steps = await stepsFor(engine, scene, { shown, pointers, isFreeText, read });
  const isLost = steps.every(
    ({ command }) =>
      "remark" in command &&
      (command.remark === "not_understood" || command.remark === "foreign_language"),
  );
  const hasLostWords = isLost || (!isFreeText && reading.unread.length > 0);
  if (hasLostWords && (await takeLost?.(isLost ? "wholly" : "partly"))) return;
  if (steps[0] && (await startGroup(engine, steps[0]))) return;
  await carryOutAll(engine, steps);
}

/** The trip that words such as "yes" and "Friday" are about, and whose dates they count from. */
async function tripInHand(
  engine: Engine,
  { person }: Member,
  last: StoredTrip | null,
  glance: () => Reading,
  { chosenId, repliedId, shownId }: Pointers,
): Promise<StoredTrip | null> {
  const id =
    chosenId ??
    repliedId ??
    (shownId && shownId !== last?.id && !isWholeRequest(glance()) ? shownId : null);
  const pointed = await ownTrip(engine, person, id, last);
  return pointed ?? last;
}

/** News of another trip may arrive in the middle of a search, and does not take the place of its answer. */
function tripLastShown(
  { tripId }: LastShown,
  last: StoredTrip | null,
  glance: () => Reading,
): string | null {
  if (tripId === null || tripId === SEVERAL_TRIPS) return null;
  const isSearching =
    last &&
    last.id !== tripId &&
    isOnlyASearch(last.snapshot) &&
    hasTag(last.snapshot.state, "needsTraveller");
  return isSearching && glance().proposal.kind === "trip" ? last.id : tripId;
}

export async function withLanguage(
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
