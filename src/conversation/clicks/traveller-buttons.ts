// The buttons on a traveller's status message. Their arranger may use them too.
import { statusLabel } from "../../messages/views/outcome.js";
import { z } from "zod";
import { forTraveller, newTrip } from "../../engine/apply.js";
import { loadTripViewData } from "../../delivery/view-data/trip.js";
import { commit } from "../../engine/commit.js";
import { toConversation } from "../../messages/outbound.js";
import { hasReceipt } from "../../messages/views/booking/receipt-document.js";
import { receiptWords } from "../../messages/wording/money/receipt.js";
import { applyAsTraveller } from "../../engine/shopping/traveller-events.js";
import { choiceOf, pickEvent, sealFor, sealWishes } from "../../engine/shopping/choices.js";
import { wishesToRepeat } from "../../trip/request/repeat.js";
import { nameToKeep } from "../../engine/shopping/kept-name.js";
import { guestWords } from "../../messages/wording/guests.js";
import { isGuest } from "../../people/guests.js";
import { detailsFor } from "../../store/people/passenger-details.js";
import { stateDetails } from "../../store/people/people.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { localDateSchema } from "../../travel/dates.js";
import { fullName, likenessOf, nameIn } from "../../travel/names.js";
import type { PartKind } from "../../travel/offers.js";
import type { Trip } from "../../trip/context.js";
import { placeByCode } from "../../travel/places/places.js";
import type { Wishes } from "../../travel/proposal.js";
import { topicOf } from "../../travel/wishes.js";
import type { TravellerEvent } from "../../trip/events.js";
import { hasTag } from "../../trip/machine.js";
import { nextPart } from "../../trip/request/shopping-list.js";
import { isAskingToCancel, needsYesToCancel } from "../../trip/request/withdrawing.js";
import { openTaskOf } from "../../trip/agency/tasks.js";
import { kindOf } from "../../trip/part-id.js";
import type { Setting, TravellerAction } from "../../messages/actions.js";
import { buttonsOf } from "../../messages/fitting.js";
import { readAnswers } from "../../messages/forms/answers.js";
import { carForm, readCarForm } from "../../messages/forms/car.js";
import { readDetails } from "../../messages/forms/details.js";
import { readExtras } from "../../messages/forms/extras.js";
import { checkValues } from "../../messages/forms/values.js";
import type { ClickAnswer } from "../../delivery/channel.js";
import type { Button, Form, View } from "../../messages/view.js";
import { changedDetailsForm } from "../../messages/views/traveller/passenger.js";
import { guestOn } from "../../engine/shopping/guests.js";
import { isGuestsButton, isSponsorsButton } from "../../messages/views/guests/buttons.js";
import { asSeenBy } from "../../messages/views/guests/guest.js";
import { statusFor } from "../../messages/views/guests/sponsor.js";
import { changeLink } from "../guests/links.js";
import { readingContext } from "../reading-context.js";
import { enterQuote } from "./travel-desk-buttons.js";
import { accepted, applyClick, askFor, invalid, refused, repeated, type Click } from "./click.js";
import { stayClick } from "./stay-form.js";

type FormAction = Extract<TravellerAction, { round: number } | { approval: number }>;

export async function travellerClick(
  click: Click,
  stored: StoredTrip,
  action: TravellerAction,
): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  const { trip, state } = stored.snapshot;
  const send = (event: TravellerEvent | null, ifRefused?: string): Promise<ClickAnswer> =>
    act(click, stored, event, ifRefused);
  const guest = await guestOn(engine, trip);
  if (guest?.id === member.person.id) {
    if (!isGuestsButton(action)) return refused(format.replies.remarks.not_for_guests);
  } else if (guest && !isSponsorsButton(action, state)) {
    return refused(format.replies.remarks.guest_chooses);
  }
  switch (action.do) {
    case "newLink":
    case "revokeLink":
      return changeLink(click, stored, action.do);
    case "set": {
      const { round, field, value } = action;
      const wishes = wishesFor(field, value);
      return send(wishes && { type: "wish", wishes, round, source: { via: "button" } });
    }
    case "drop": {
      const wish = trip.draft.wishes[action.wish];
      if (!wish) return send(null);
      const wishes = { takenBack: [topicOf(wish)] };
      return send({ type: "wish", wishes, round: action.round, source: { via: "button" } });
    }
    case "browse": {
      const { listing: listingId, exceptions, page, outbound, faresOf } = action;
      return send({ type: "browse", listingId, exceptions, page, outbound, faresOf });
    }
    case "pick": {
      const { listing: listingId, index, hotel } = action;
      return send(await pickEvent(engine, trip, { listingId, index }, hotel));
    }
    case "takeSuggestion": {
      const offered = trip.approvals.at(-1)?.suggestion?.entry;
      const isOffered = offered?.listingId === action.listing && offered.index === action.index;
      const choice = isOffered ? await choiceOf(engine, trip, offered) : null;
      // Taking it is a yes, so the name stays the one that they have seen.
      const { name } = trip;
      return send(
        choice && { type: "takeSuggestion", approvalId: action.approval, ...choice, name },
      );
    }
    case "takeLowerPrice":
    case "keepRoom":
      return send({ type: action.do, round: action.round, partId: action.part });
    case "stay":
      return stayClick(click, stored, action, send);
    case "nudge": {
      const tooSoon =
        state === "awaitingApproval" ? format.replies.remarks.nudged_lately : undefined;
      return send({ type: "nudge", approvalId: action.approval }, tooSoon);
    }
    case "talk":
      return engine.deskOn.length + engine.admins.length > 0
        ? send({ type: "talk" }, format.replies.remarks.already_with_desk)
        : refused(format.replies.remarks.no_desk);
    case "askDesk":
      return send(isViaAgency(engine, trip) ? { type: "askDesk", round: action.round } : null);
    case "ownQuote":
      return isViaAgency(engine, trip) ? enterQuote(click, stored, null) : stale(click, stored);
    case "repeat": {
      const traveller = await engine.people.get(trip.travellerId);
      const again = forTraveller(newTrip(engine, member.person, member.id), traveller);
      const event = {
        type: "wish",
        wishes: wishesToRepeat(trip),
        source: { via: "button" },
      } as const;
      const { receipt } = click;
      const result = await applyAsTraveller(engine, again, event, { receipt, from: member });
      if (result.kind === "refused") return refused(format.replies.remarks[result.why]);
      return result.kind === "duplicate" ? repeated(click) : accepted(format.replies.done);
    }
    case "cancel": {
      const type = needsYesToCancel(stored.snapshot) ? "askToCancel" : "cancel";
      return send({ type, round: action.round });
    }
    case "confirmCancel": {
      const isAsked = isAskingToCancel(stored.snapshot) && action.round === trip.round;
      return send(isAsked ? { type: "cancel", round: action.round } : null);
    }
    case "receipt": {
      if (!hasReceipt(stored)) return refused(receiptWords[format.language].unpaid);
      const post = toConversation({ kind: "receipt", accountId: member.id, tripId: trip.id });
      await commit(engine, { receipt: click.receipt, posts: [post] });
      return accepted(format.replies.done);
    }
    case "editDetails": {
      const isOffered = state === "reviewing.terms" || state === "reviewing.reason";
      if (!isOffered || action.round !== trip.round) return stale(click, stored);
      const data = asSeenBy(await loadTripViewData(engine, stored), member.person.id);
      const form = changedDetailsForm(data, format);
      return saveDetails(click, stored, form);
    }
    case "car":
      return changeCar(click, stored, action.round);
    case "reason":
    case "details":
    case "answers":
    case "extras":
    case "reply":
      return fillIn(click, stored, action);
    default:
      return send({ type: action.do, round: action.round });
  }
}

async function changeCar(click: Click, stored: StoredTrip, round: number): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  const { trip } = stored.snapshot;
  if (round !== trip.round) return stale(click, stored);
  const form = carForm(trip, format);
  if (!click.values) return askFor(click, form);
  const context = readingContext(engine, member, null, engine.nowMs());
  const result = readCarForm(trip, click.values, format, context);
  if ("errors" in result) return invalid(click, form, result.errors);
  const wishes = await sealWishes(engine, stored, result.value);
  return act(click, stored, { type: "wish", wishes, round, source: { via: "form" } });
}

function isViaAgency({ agency }: { agency: PartKind[] }, trip: Trip): boolean {
  const id = nextPart(trip);
  return (id !== null && agency.includes(kindOf(id))) || openTaskOf(trip, "quote") !== undefined;
}

async function act(
  click: Click,
  trip: StoredTrip,
  event: TravellerEvent | null,
  ifRefused?: string,
): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  if (!event) return stale(click, trip);
  const result = await applyClick(click, trip, event);
  if (result.kind === "refused") return refused(format.replies.remarks[result.why]);
  const { kind, stored } = result;
  if (kind === "duplicate") return repeated(click);
  if (kind === "notNow") return ifRefused ? refused(ifRefused) : stale(click, stored);

  // Pending work will edit the card soon. A view in this answer could arrive later and overwrite that.
  const willEdit = stored.pending.some(
    ({ work }) => work.type !== "lateResults" || stored.snapshot.state === "choosing",
  );
  if (willEdit) return accepted(format.replies.done);
  const view = statusFor(await loadTripViewData(engine, stored), member.person.id, format);
  const next =
    !click.values && hasTag(stored.snapshot.state, "reviewing") ? formButton(view) : undefined;
  if (next?.form)
    return { kind: "form", form: next.form, action: next.action, note: format.replies.done, view };
  return { kind: "accepted", note: format.replies.done, view };
}

function stale({ format }: Click, { snapshot }: StoredTrip): ClickAnswer {
  return refused(format.replies.stale(statusLabel(snapshot, format).toLowerCase()));
}

function formButton(view: View): Button | undefined {
  return view.blocks.flatMap(buttonsOf).find(({ form }) => form);
}

/** Accepts only the form that the status message offers now, and refuses an older one. */
async function fillIn(click: Click, stored: StoredTrip, action: FormAction): Promise<ClickAnswer> {
  const { engine, member, format } = click;
  const data = await loadTripViewData(engine, stored);
  const { form, action: current } = formButton(statusFor(data, member.person.id, format)) ?? {};
  if (!form || current !== click.action) return stale(click, stored);
  if (!click.values) return askFor(click, form);
  if (action.do === "details") return saveDetails(click, stored, form);
  const { round } = data.trip;
  const { values, errors } = checkValues(form, click.values, format);
  if (action.do === "extras") {
    if (Object.keys(errors).length > 0) return invalid(click, form, errors);
    const wishes = readExtras(data.trip, values);
    return act(click, stored, { type: "wish", wishes, round, source: { via: "button" } });
  }
  const answers = readAnswers(data.policy, values, errors, format);
  if (Object.keys(errors).length > 0) return invalid(click, form, errors);
  const sealed = await sealFor(engine, stored, values.reason ?? values.reply ?? answers);
  const event: TravellerEvent =
    "approval" in action
      ? { type: "reply", approvalId: action.approval, by: member.person.id, text: sealed }
      : action.do === "reason"
        ? { type: "reason", round, reason: sealed }
        : { type: "wish", wishes: {}, round, answers: sealed, source: { via: "form" } };
  return act(click, stored, event);
}

async function saveDetails(click: Click, stored: StoredTrip, form: Form): Promise<ClickAnswer> {
  const { engine, format } = click;
  const { trip } = stored.snapshot;
  if (!click.values) return askFor(click, form);
  const result = readDetails(form, click.values, format, engine.nowMs());
  if ("errors" in result) return invalid(click, form, result.errors);
  const traveller = await engine.people.get(trip.travellerId);
  const known = { ...detailsFor(engine, traveller, trip.parts), ...result.value };
  const given = nameIn(known);
  // A link can be forwarded, and the sponsor agreed to pay for one person.
  if (given && isGuest(traveller) && likenessOf(traveller.name, fullName(given)) === "different") {
    const sponsor = await engine.people.get(trip.requesterId);
    const familyName = guestWords[format.language].guest.otherName(traveller.name, sponsor.name);
    return invalid(click, form, { familyName });
  }
  await stateDetails(engine.db, engine.cipher, traveller, result.value);
  engine.people.changed();
  // A name on file that cannot be spelt is asked for when the price is checked.
  const name = (await nameToKeep(engine, trip, known)) ?? undefined;
  return act(click, stored, { type: "details", round: trip.round, name });
}

function wishesFor(field: Setting, value: string): Wishes | null {
  switch (field) {
    case "origin":
    case "destination":
      return placeByCode(value) ? { [field]: { kind: "known", code: value } } : null;
    case "date":
    case "returnDate":
      return localDateSchema.safeParse(value).success
        ? { [field]: { kind: "known", date: value } }
        : null;
    case "nights": {
      const nights = z.coerce.number().int().min(1).max(90).safeParse(value);
      return nights.success ? { nights: nights.data } : null;
    }
    case "hotel":
      return { hotel: { wanted: value === "yes" } };
    case "car":
      return { car: { wanted: value === "yes" } };
    case "rail":
      return value === "yes"
        ? { flight: false, rail: { wanted: true } }
        : { rail: { wanted: false } };
    case "flight":
      return { flight: value === "yes" };
    case "credit":
      return { further: [{ kind: "credit", use: value === "yes" }] };
    case "oneWay":
      return { oneWay: true };
    case "askFirst":
      return { askFirst: false };
  }
}
