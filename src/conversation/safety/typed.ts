// A message from somebody who has been asked "Are you safe?". It comes here before anything that could buy.
import { SAFETY_QUESTION } from "../../delivery/last-shown.js";
import { toAsked } from "../../delivery/senders/safety.js";
import { waitingFor } from "../../delivery/view-data/overview.js";
import type { Engine } from "../../engine/engine.js";
import { mentionsVerdict } from "../../language/approver.js";
import type { FirstReading } from "../../language/first-reading.js";
import { readSafetyAnswer } from "../../language/safety.js";
import { mayBeCall, TYPED_ANSWERS_FOR_MS, typedSafetyAnswer } from "../../people/safety.js";
import { findAsked } from "../../store/safety/checks.js";
import { findTrips } from "../../store/trips/trips.js";
import type { Reading } from "../../travel/proposal.js";
import { hasTag } from "../../trip/machine.js";
import { isAskingToCancel } from "../../trip/request/withdrawing.js";
import { withLanguage, type Lost, type Message } from "../texts/handle-message.js";
import { awaitsPrivateText } from "../texts/interpret/free-text.js";
import { recordAnswer } from "./record.js";

/**
 * False if the message is no answer to it. `lost` is given on a second call, for a message of which
 * all else has understood nothing, or only a part.
 */
export async function handleSafetyText(
  engine: Engine,
  message: Message,
  first: FirstReading,
  lost?: Lost,
): Promise<boolean> {
  const { account, receipt, receivedAtMs, shown, repliedTripId, chosenTripId } = message;
  const sinceMs = receivedAtMs - TYPED_ANSWERS_FOR_MS;
  // It is part of the joined load, so those who were not asked cost no look-up.
  const askedAt = (await engine.unit?.cache.load())?.safetyAskedAt;
  if (!askedAt || askedAt.getTime() < sinceMs || chosenTripId) return false;

  const { text } = first;
  const personId = account.person.id;
  // "We are in the basement of the hotel", straight after the question, is no wish for a hotel.
  const isPartOfRequest = shown.tripId !== SAFETY_QUESTION || !isUnread(first.reading);
  if (lost && (repliedTripId || (lost === "partly" && isPartOfRequest))) return false;
  const reading = lost ? null : readSafetyAnswer(text, first.reading.proposal.kind === "yes");
  const awaited = await awaitedFrom(engine, personId);
  const mayBeComment =
    awaited.verdict && (mentionsVerdict(text) || (!lost && shown.tripId !== SAFETY_QUESTION));
  const mayBePrivate = awaited.reason || mayBeComment;
  for (;;) {
    const rows = await findAsked(engine, { personId, sinceMs });
    const latest = rows.find(({ answer }) => !answer) ?? rows[0];
    if (!latest) return false;
    // What was typed before the question was put is no answer to it.
    const isInView = shown.tripId === SAFETY_QUESTION && latest.askedAt.getTime() <= receivedAtMs;
    const passedOn = latest.answer === "help" && !mayBePrivate ? "help" : "ask";
    const verdict = lost
      ? passedOn
      : typedSafetyAnswer(reading, {
          answered: latest.answer,
          isInView,
          awaitsOther: awaited.answer || awaited.reason || awaited.verdict,
          // Or their own trip would take "halp" for its reason.
          mayBeVerdict: awaited.verdict && !awaited.reason,
          repliesToTrip: repliedTripId !== null,
          isUnread: isUnread(first.reading),
        });
    if (!verdict) return false;

    const isDoubt = verdict === "ask";
    // Words that may be a private reason, or an approver's comment, are not shown to admins.
    const keepsWords = (reading?.saysMore ?? true) && !(isDoubt && mayBePrivate);
    const isWorrying = reading?.isWorrying ?? true;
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

async function awaitedFrom(
  engine: Engine,
  personId: string,
): Promise<Record<"answer" | "reason" | "verdict", boolean>> {
  const trips = await findTrips(engine.db, {
    personId,
    status: ["drafting", "choosing", "awaiting_approval", "booking", "booked"],
  });
  const answer = trips.some(
    ({ snapshot }) =>
      hasTag(snapshot.state, "needsTraveller") ||
      hasTag(snapshot.state, "cancelling") ||
      snapshot.trip.orders.some(({ lowerPrice }) => lowerPrice?.offered) ||
      isAskingToCancel(snapshot),
  );
  const reason = trips.some(({ snapshot }) => awaitsPrivateText(snapshot));
  return { answer, reason, verdict: (await waitingFor(engine, personId)).length > 0 };
}
