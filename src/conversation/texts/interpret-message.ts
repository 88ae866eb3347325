// What each proposal means in each state of the trip in hand.
import { isHesitation } from "../../language/cues.js";
import type { ReadResult } from "../../language/reader.js";
import { checkAnswer, unanswered } from "../../policy/policy.js";
import { findTrips, type StoredTrip } from "../../store/trips/trips.js";
import type { Proposal, Wishes } from "../../travel/proposal.js";
import { cancelledParts } from "../../trip/request/changes.js";
import { isChangeable, isRevisable } from "../../trip/request/changeable.js";
import { newParts } from "../../trip/context.js";
import { codeOf } from "../../trip/request/draft.js";
import { buysAhead } from "../../trip/approval/protection.js";
import { questionIn } from "../../trip/request/shopping-list.js";
import { cheapest, fastest, shortlist } from "../../trip/offers/shortlist.js";
import { forTraveller } from "../../engine/apply.js";
import {
  askWhichPart,
  cancelIfMeant,
  cancelPart,
  isBooked,
  isOnlyNoHotel,
  mayCancelPart,
  mayMeanAnother,
} from "./cancel-part.js";
import type { Command } from "./keywords.js";
import type { Engine } from "../../engine/engine.js";
import { principalFor } from "../colleagues.js";
import { eventMove, remarkMove, sourceOf, type Move, type Turn } from "./commands.js";
import { answersIn } from "../../store/trips/trip-policy.js";
import { pickEvent, sealFor, sealWishes } from "../../engine/shopping/choices.js";
import { wishesToRepeat } from "../../trip/request/repeat.js";
import { MAX_REASON_CHARS } from "../../messages/forms/reason.js";
import { isConsent, isInView } from "./typed-consent.js";

export async function moveForCommand(
  engine: Engine,
  { member, current, blank }: Omit<Turn, "reading">,
  command: Command,
): Promise<Move> {
  switch (command) {
    case "away":
    case "profile":
    case "report":
      return { kind: "form", form: command, tripId: null };
    case "change":
      return current && isChangeable(current)
        ? { kind: "form", form: "trip", tripId: current.id }
        : remarkMove(current ? "cannot_change" : "no_trip");
    case "back":
      return { kind: "return" };
    case "overview":
    case "console":
    case "ownData":
      return { kind: command };
    case "talk":
      return engine.deskOn.length + engine.admins.length > 0
        ? eventMove(current ?? blank, { type: "talk" }, "already_with_desk")
        : remarkMove("no_desk");
    case "nudge": {
      const [waiting] = await findTrips(
        engine.db,
        { personId: member.person.id, status: ["awaiting_approval"] },
        1,
      );
      const trip = current?.snapshot.state === "awaitingApproval" ? current : waiting;
      const approvalId = trip?.snapshot.trip.approvals.at(-1)?.id;
      return trip && approvalId
        ? eventMove(trip, { type: "nudge", approvalId }, "nudged_lately")
        : remarkMove("nothing_waiting");
    }
    case "repeat": {
      const [last] = await findTrips(
        engine.db,
        { travellerId: member.person.id, status: ["booked"] },
        1,
      );
      if (!last) return remarkMove("no_trip");
      return eventMove(
        blank,
        { type: "wish", wishes: wishesToRepeat(last.snapshot.trip), source: { via: "rules" } },
        "no_trip",
      );
    }
  }
}

export async function moveFor(engine: Engine, turn: Turn): Promise<Move> {
  const { member, current, reading, text } = turn;
  const { proposal } = reading;
  // A bare name answers "whom is it for?", even one that reads as a place.
  if (current?.snapshot.trip.draft.forWhom && (await principalFor(engine, member.person, text)))
    return wish(engine, turn, { forWhom: text }, false);
  const answer =
    current && isFreeText(reading, current) && (await freeAnswer(engine, turn, current));
  if (answer) return answer;

  switch (proposal.kind) {
    case "trip":
      return wish(engine, turn, proposal.wishes, proposal.fresh ?? false);
    case "policy_question":
      return { kind: "policy", question: proposal };
    case "help":
    case "thanks":
    case "not_understood":
      return remarkMove(proposal.kind);
    case "language":
      return {
        kind: "status",
        trip: current && isRevisable(current) ? current : null,
        remark: "language_set",
      };
    case "status":
      return { kind: "overview" };
    case "form":
      return {
        kind: "form",
        form: "trip",
        tripId: current && isRevisable(current) ? current.id : null,
      };
    case "start_over":
      // Only a trip that nobody else has been asked about is thrown away by these words.
      if (!current || !isRevisable(current) || current.snapshot.trip.kept)
        return { kind: "startOver" };
      return eventMove(current, { type: "cancel" }, "started_over", "started_over");
    default:
      return current ? followUp(engine, turn, current, proposal) : remarkMove("no_trip");
  }
}

export function awaitsWords({ snapshot: { state, trip } }: StoredTrip): boolean {
  return (
    state === "reviewing.reason" ||
    (state === "awaitingApproval" && trip.approvals.at(-1)?.talk.at(-1)?.question === true)
  );
}

/** "Meeting in Boston on Friday" is a reason when one is awaited; a whole new request is not. */
function isFreeText(
  { proposal, unread }: ReadResult,
  { snapshot: { state } }: StoredTrip,
): boolean {
  if (state === "awaitingApproval" && (proposal.kind === "yes" || proposal.kind === "no"))
    return true;
  if (proposal.kind !== "trip") return proposal.kind === "not_understood" || unread.length > 0;
  const { origin, destination, date, shift, hotel, purpose } = proposal.wishes;
  const plain = unread.length === 0 && purpose === undefined;
  return !(plain && ((origin && destination && date) || shift || hotel?.wanted === false));
}

async function freeAnswer(engine: Engine, turn: Turn, stored: StoredTrip): Promise<Move | null> {
  const { text, member } = turn;
  const { state, trip } = stored.snapshot;
  if (awaitsWords(stored)) {
    if (text.length > MAX_REASON_CHARS) return remarkMove("too_long");
    // Giving a reason is also the traveller's yes to the terms.
    if (state === "reviewing.reason") {
      if (!isInView(turn, stored) || cancelledParts(trip).length > 0 || buysAhead(trip))
        return { kind: "status", trip: stored, remark: "use_the_button" };
      if (isHesitation(text, turn.context))
        return { kind: "status", trip: stored, remark: "not_a_reason" };
    }
    const words = await sealFor(engine, stored, text);
    if (state === "reviewing.reason")
      return eventMove(
        stored,
        { type: "reason", round: trip.round, reason: words },
        "nothing_to_answer",
      );
    const approvalId = trip.approvals.at(-1)?.id ?? 0;
    return eventMove(
      stored,
      { type: "reply", approvalId, by: member.person.id, text: words },
      "nothing_to_answer",
    );
  }
  if (trip.setback !== "needs_answers") return null;
  const policy = await engine.policies.current();
  const given = await answersIn(engine, trip.draft, policy);
  const [question, ...others] = unanswered(policy, given);
  if (!question || others.length > 0 || checkAnswer(policy, question.name, text, "en") !== null)
    return null;
  const answers = await sealFor(engine, stored, { ...given, [question.name]: text });
  return eventMove(
    stored,
    { type: "wish", wishes: {}, answers, source: { via: "rules" } },
    "cannot_change",
  );
}

async function wish(
  engine: Engine,
  turn: Turn,
  { mayBeSeveral, ...stated }: Wishes,
  fresh: boolean,
): Promise<Move> {
  const { member, current, blank, reading } = turn;
  const principal =
    stated.forWhom && !mayBeSeveral
      ? await principalFor(engine, member.person, stated.forWhom)
      : null;
  let wishes = principal ? { ...stated, forWhom: undefined } : stated;
  let trip = principal ? forTraveller(blank, principal) : blank;
  if (
    current &&
    !fresh &&
    current.snapshot.state !== "cancelled" &&
    !startsAnother(current, stated)
  ) {
    const { trip: before } = current.snapshot;
    if (mayCancelPart(current, stated, reading)) return askWhichPart(current);
    if (isOnlyNoHotel(stated) && isBooked(current, "hotel"))
      return cancelPart(engine, turn, current, "hotel");
    if (!isChangeable(current) || (stated.forWhom && !isRevisable(current)))
      return remarkMove("cannot_change");
    // Another traveller has another policy and approver, so their trip starts from the same request.
    if (stated.forWhom && trip.snapshot.trip.travellerId !== before.travellerId)
      wishes = { ...wishesToRepeat(before, true), ...wishes };
    else trip = current;
  }
  const source = await sourceOf(engine, turn, trip);
  return eventMove(
    trip,
    { type: "wish", wishes: await sealWishes(engine, trip, wishes), source },
    "cannot_change",
  );
}

/** A whole request is a trip of its own, so it inherits no return date, cabin or hotel. */
function startsAnother(current: StoredTrip, wishes: Wishes): boolean {
  const { destination, origin, date } = wishes;
  if (!isRevisable(current))
    return (
      destination !== undefined ||
      Object.values(wishes).every((value) => value === undefined || value === true)
    );
  const { state, trip } = current.snapshot;
  const [leg] = trip.draft.legs;
  if (!destination || !codeOf(leg.destination) || !date) return false;
  if (state === "drafting" && questionIn(trip) && codeOf(destination) === codeOf(leg.destination))
    return false;
  return origin !== undefined || codeOf(destination) !== codeOf(leg.destination);
}

async function followUp(
  engine: Engine,
  turn: Turn,
  stored: StoredTrip,
  proposal: Proposal,
): Promise<Move> {
  const { state, trip } = stored.snapshot;
  const { round, list } = trip;
  const { kind } = proposal;
  // "It" and "the second one" mean what was last shown, which may be another trip or a list of trips.
  // Cancelling a booking only shows its terms, so a list of trips does not stand in the way of that.
  const showsTerms = kind === "cancel" && state === "booked" && turn.shown.tripId === null;
  if (proposal.kind === "cancel" && !proposal.part && (await mayMeanAnother(engine, turn, stored)))
    return { kind: "overview", remark: "choose_trip" };
  if ((kind === "cancel" || kind === "pick") && !isInView(turn, stored) && !showsTerms)
    return { kind: "status", trip: stored, remark: "which_trip" };
  if (proposal.kind === "cancel")
    return proposal.part
      ? cancelPart(engine, turn, stored, proposal.part)
      : cancelIfMeant(turn, stored);
  if (proposal.kind === "no" && cancelledParts(trip).length > 0 && newParts(trip).length === 0)
    return eventMove(stored, { type: "cancel", round }, "nothing_to_answer");
  if (proposal.kind === "no" && /^(reviewing|cancelling)/.test(state))
    return eventMove(stored, { type: "back", round }, "nothing_to_answer");
  if (proposal.kind === "yes") return yes(engine, turn, stored);
  if (!list || proposal.kind === "no") return remarkMove("nothing_to_answer");

  const listing = await engine.listings.get(list.listingId);
  const { shown, all, exceptions, page } = shortlist(listing, trip, list);
  if (proposal.kind !== "pick") {
    const next =
      proposal.kind === "exception"
        ? { exceptions: true, page: 0 }
        : { exceptions, page: page + 1 };
    return eventMove(
      stored,
      { type: "browse", listingId: listing.id, ...next },
      "nothing_to_answer",
    );
  }
  const { which } = proposal;
  // Options are numbered on through the pages, and "the second one" can mean either count.
  const option =
    typeof which === "object"
      ? (shown.find((one) => all.indexOf(one) + 1 === which.position) ?? shown[which.position - 1])
      : { cheapest: cheapest(all), fastest: fastest(all), last: shown.at(-1) }[which];
  const pick =
    option && (await pickEvent(engine, trip, { listingId: listing.id, index: option.index }));
  return pick ? eventMove(stored, pick, "no_such_option") : remarkMove("no_such_option");
}

async function yes(engine: Engine, turn: Turn, stored: StoredTrip): Promise<Move> {
  const { state, trip } = stored.snapshot;
  const question = state === "drafting" ? questionIn(trip) : null;
  if (question?.field === "origin" || question?.field === "destination") {
    const [code, other] = question.doubt?.candidates ?? [];
    if (code && !other) {
      const wishes = { [question.field]: { kind: "known", code } };
      return eventMove(
        stored,
        { type: "wish", wishes, source: { via: turn.reading.reader } },
        "nothing_to_answer",
      );
    }
  }
  if (state !== "reviewing.terms" && state !== "cancelling.terms")
    return remarkMove("nothing_to_answer");
  const undelivered = await engine.db.post.count({
    where: { lane: stored.accountId, doneAt: null, attempts: { gt: 0 } },
  });
  if (undelivered > 0 || !isConsent(turn, stored))
    return { kind: "status", trip: stored, remark: "use_the_button" };
  return eventMove(stored, { type: "confirm", round: trip.round }, "nothing_to_answer");
}
