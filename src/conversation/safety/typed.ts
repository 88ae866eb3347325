// A message from somebody who has been asked "Are you safe?". It comes here before anything that could buy.
import { SAFETY_QUESTION } from "../../delivery/last-shown.js";
import { toAsked } from "../../delivery/senders/safety.js";
import { waitingFor } from "../../delivery/view-data/overview.js";
import type { Engine } from "../../engine/engine.js";
import type { FirstReading } from "../../language/first-reading.js";
import { readSafetyAnswer } from "../../language/safety.js";
import { mayBeCall, TYPED_ANSWERS_FOR_MS, typedSafetyAnswer } from "../../people/safety.js";
import { findAsked } from "../../store/safety/checks.js";
import { findTrips } from "../../store/trips/trips.js";
import type { Reading } from "../../travel/proposal.js";
import { hasTag } from "../../trip/machine.js";
import { isAskingToCancel } from "../../trip/request/withdrawing.js";
import { withLanguage, type Message } from "../texts/handle-message.js";
import { awaitsReply } from "../texts/interpret/free-text.js";
import { recordAnswer } from "./record.js";

/** False if the message is no answer to it. */
export async function handleSafetyText(
  engine: Engine,
  message: Message,
  first: FirstReading,
): Promise<boolean> {
  const { account, receipt, receivedAtMs, shown, repliedTripId, chosenTripId } = message;
  const sinceMs = receivedAtMs - TYPED_ANSWERS_FOR_MS;
  // It is part of the joined load, so those who were not asked cost no look-up.
  const askedAt = (await engine.unit?.cache.load())?.safetyAskedAt;
  if (!askedAt || askedAt.getTime() < sinceMs || chosenTripId) return false;

  const { text } = first;
  const personId = account.person.id;
  const reading = readSafetyAnswer(text, first.reading.proposal.kind === "yes");
  const awaitsOther = await awaitsAnotherAnswer(engine, personId);
  for (;;) {
    const rows = await findAsked(engine, { personId, sinceMs });
    const latest = rows.find(({ answer }) => !answer) ?? rows[0];
    if (!latest) return false;
    // What was typed before the question was put is no answer to it.
    const isInView = shown.tripId === SAFETY_QUESTION && latest.askedAt.getTime() <= receivedAtMs;
    const verdict = typedSafetyAnswer(reading, {
      answered: latest.answer,
      isInView,
      awaitsOther,
      repliesToTrip: repliedTripId !== null,
      isUnread: isUnread(first.reading),
    });
    if (!verdict) return false;

    const isDoubt = verdict === "ask";
    // Words that may have been meant for a trip, such as a private reason, are not shown to admins.
    const keepsWords = (reading?.saysMore ?? true) && !(isDoubt && awaitsOther);
    const isWorrying = reading?.isWorrying ?? false;
    // The admins hear of danger even when they cannot be shown the words.
    const isUnclear = mayBeCall(reading, latest.answer) && (keepsWords || (isInView && isWorrying));
    const doubted = rows.filter(
      (row) => row === latest || (isUnclear && isWorrying && row.answer === "safe"),
    );
    const { checkId } = latest;
    const outcome = await recordAnswer(engine, isDoubt ? doubted : rows, {
      member: await withLanguage(engine, account, reading?.isPortuguese ? "pt-BR" : null),
      receipt,
      answer: isDoubt ? (isUnclear ? "unclear" : null) : verdict,
      isWorrying,
      words: keepsWords ? text : undefined,
      reply: toAsked({ kind: "safetyCard", checkId, personId, accountId: account.id, isDoubt }),
    });
    if (outcome !== "conflict") return true;
  }
}

/** "We are at the hotel in London" names a place, and asks for no trip. */
function isUnread({ proposal }: Reading): boolean {
  if (proposal.kind !== "trip")
    return ["not_understood", "foreign_language", "withheld"].includes(proposal.kind);
  return !proposal.verb && !proposal.wishes.date;
}

async function awaitsAnotherAnswer(engine: Engine, personId: string): Promise<boolean> {
  const trips = await findTrips(engine.db, {
    personId,
    status: ["drafting", "choosing", "awaiting_approval", "booking", "booked"],
  });
  const isAsking = trips.some(
    ({ snapshot }) =>
      hasTag(snapshot.state, "needsTraveller") ||
      hasTag(snapshot.state, "cancelling") ||
      snapshot.trip.orders.some(({ lowerPrice }) => lowerPrice?.offered) ||
      isAskingToCancel(snapshot) ||
      awaitsReply(snapshot),
  );
  return isAsking || (await waitingFor(engine, personId)).length > 0;
}
