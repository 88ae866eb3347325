// What has become of each wish. Every message that speaks of wishes is worded from this.
import type { Question } from "../../policy/evaluate/questions.js";
import type { Answers, Policy } from "../../policy/policy.js";
import { PART_KINDS, type PartKind } from "../../travel/offers.js";
import type { Wish, WishOf } from "../../travel/wishes.js";
import type { Trip } from "../context.js";
import { isBooking, orderOf } from "../parts-and-orders.js";
import { extraFate, type ExtraFate } from "../extras/wanted.js";
import { KINDS } from "../kinds/kinds.js";
import type { EntryRef, JudgedOffer, Listing } from "../offers/listing.js";
import { shortlist } from "../offers/shortlist.js";
import { kindOf } from "../part-id.js";
import { requestedParts, type Digest } from "../request/draft.js";
import { isAllowed, questionCalled, valueOf } from "./answers.js";
import { factsAbout } from "./facts.js";
import type { Filter, Met, WishField } from "./filter.js";
import { isWithDesk, passedOnFor, recipientOf } from "./passing-on.js";
import { paysWithCredit } from "../savings/paying.js";

export type Fate =
  | "applied"
  /** What is chosen or booked goes against it. */
  | "unmet"
  /** The supplier does not say. */
  | "unchecked"
  /** The list on show, or the terms of a seat or a bag, give the reason why it is not met. */
  | "explained"
  | `no_${PartKind}`
  | "to_pass_on"
  | "with_supplier"
  | "with_desk"
  | "nobody_to_ask"
  | "cannot"
  | "unknown"
  /** An answer: the policy has no such question, refuses the answer, or has judged the trip already. */
  | "not_asked"
  | "not_allowed"
  | "too_late";

/** `question` is the policy's question that the wish answers. */
export type Fated = { wish: Wish; fate: Fate; question?: Question };

export type Fates = {
  wishes: Fated[];
  /** The request's own fields that what is chosen does not meet. */
  unmetFields: WishField[];
};

export type Known = {
  trip: Trip;
  policy: Policy;
  answers: Answers;
  words: (digest: Digest) => string;
  listing(id: string): Listing;
  entry(ref: EntryRef): JudgedOffer;
};

const SOLD: ExtraFate[] = ["pending", "priced", "included"];
const NO_FACTS = { named: null, nearby: null };

export function fatesOf(known: Known): Fates {
  const { trip } = known;
  const results = trip.parts.flatMap((part) => {
    const { offer } = known.entry(part.entry);
    const facts = factsAbout(offer, part.id, trip.draft, known);
    const ahead = [...part.slices.keys()].filter(
      (at) => (part.slices[at]?.departsAtMs ?? 0) > trip.nowMs,
    );
    return KINDS[part.kind]
      .filtersFor(trip.draft, facts, ahead)
      .map((filter) => ({ filter, met: filter.meets(offer) }));
  });
  const list =
    trip.list && trip.draft.wishes.length > 0
      ? shortlist(known.listing(trip.list.listingId), trip, trip.list)
      : { unmet: [], unchecked: [] };
  const requested = requestedParts(trip.draft).map(kindOf);

  const fateOf = (wish: Wish): Fate => {
    if (wish.kind === "unsupported") return "cannot";
    if (wish.kind === "unknown") return "unknown";
    const [kind, otherKind] = kindsOf(wish, trip);
    if (kind && !otherKind && !requested.includes(kind)) return `no_${kind}`;
    if (wish.kind === "credit") return paysWithCredit(trip) === !wish.use ? "unmet" : "applied";
    if (passedOnFor(wish, trip)) return requestFate(wish, trip);
    if (wish.kind === "seat" || wish.kind === "bags")
      return SOLD.includes(extraFate(trip, wish.kind)) ? "applied" : "explained";
    const isIn = ({ wishes }: Filter): boolean => wishes.includes(wish);
    const found: Met[] = results.filter(({ filter }) => isIn(filter)).map(({ met }) => met);
    if (found.includes(false)) return "unmet";
    if (found.includes(null) || list.unchecked.some(isIn)) return "unchecked";
    return list.unmet.some(({ filter }) => isIn(filter)) ? "explained" : "applied";
  };
  return {
    wishes: trip.draft.wishes.map((wish) =>
      wish.kind === "answer" ? answerFate(wish, known) : { wish, fate: fateOf(wish) },
    ),
    unmetFields: [
      ...new Set(results.flatMap(({ filter, met }) => (met === false ? (filter.field ?? []) : []))),
    ],
  };
}

/** The kinds of part that a wish is about. */
function kindsOf(wish: Wish, { draft }: Trip): PartKind[] {
  if (wish.kind === "seat" || wish.kind === "bags" || wish.kind === "credit") return ["flight"];
  if ("part" in wish && wish.part) return [wish.part];
  return PART_KINDS.filter((kind) =>
    KINDS[kind]
      .filtersFor({ ...draft, wishes: [wish] }, NO_FACTS)
      .some(({ wishes }) => wishes.length > 0),
  );
}

function requestFate(wish: Wish, trip: Trip): Fate {
  const kind = passedOnFor(wish, trip);
  const part = trip.parts.find((one) => one.kind === kind);
  if (!part) {
    const mayGoWithOrder = kind === "hotel" && (trip.passTo?.suppliers.length ?? 0) > 0;
    return trip.passTo?.desk || mayGoWithOrder ? "to_pass_on" : "nobody_to_ask";
  }
  const recipient = recipientOf(trip, part, wish);
  if (!recipient) return "nobody_to_ask";
  if (recipient === "desk") return isWithDesk(trip, part, wish) ? "with_desk" : "to_pass_on";
  const order = orderOf(trip, part);
  return order && isBooking(order.state) ? "with_supplier" : "to_pass_on";
}

function answerFate(wish: WishOf<"answer">, { policy, answers, words }: Known): Fated {
  const answer = words(wish.answer);
  const question = questionCalled(policy, words(wish.question), answer);
  if (!question) return { wish, fate: "not_asked" };
  if (!isAllowed(question, answer)) return { wish, fate: "not_allowed", question };
  const isTaken = answers[question.name] === valueOf(question, answer);
  return { wish, fate: isTaken ? "applied" : "too_late", question };
}
