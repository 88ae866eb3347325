// A message that cites a trip's id or a confirmation code is about that trip, wherever in it the code stands.
// Without this, "cancel my trip, confirmation SHK3QA" would be about the trip that was last shown.
import type { Engine } from "../../engine/engine.js";
import { codesIn, namesAFlight, withIdForCode } from "../../language/codes.js";
import { readTripName } from "../../language/read.js";
import { ordersConfirmedAs, type ConfirmedOrder } from "../../store/trips/own-trips.js";
import type {
  Instruction,
  Proposal,
  Reading,
  ReadingContext,
  TripName,
} from "../../travel/proposal.js";
import { kindOf, positionOf, type PartId } from "../../trip/part-id.js";
import { needsItsTrip } from "./interpret/known-trips.js";

export type Cited = {
  /** The message with each known confirmation code replaced by its trip's id, which the reader understands. */
  text: string;
  /** One for each trip that is cited, and for each code that fits none. */
  names: TripName[];
  orders: ConfirmedOrder[];
  /** Puts the codes back into a piece of `text`, so that it can be quoted. */
  asTyped(piece: string): string;
};

const OF_WHOLE_TRIP = /\b(?:trips?|viage[mn]s?|everything|tudo)\b/i;

export async function citedIn(
  { db }: Pick<Engine, "db">,
  personId: string,
  typed: string,
  context: ReadingContext,
): Promise<Cited> {
  const found = codesIn(typed, context);
  const codes = found.map(({ code }) => code).filter((code) => !code.startsWith("WL-"));
  const orders = codes.length > 0 ? await ordersConfirmedAs(db, personId, codes) : [];
  const names = new Map<string, TripName>();
  const replaced = new Map<string, string>();
  let text = typed;
  for (const { code, words, name, isSure } of found) {
    const { tripId: id, partId } = orders.find(({ confirmation }) => confirmation === code) ?? {};
    if (id && partId && text.includes(words)) {
      text = withIdForCode(text, words, { tripId: id, kind: kindOf(partId) }, context.locale);
      replaced.set(id, replaced.has(id) ? id : words);
    }
    if (id || isSure) names.set(id ?? code, (id && readTripName(id, context)) || name);
  }
  const asTyped = (piece: string): string =>
    piece.replace(/WL-\w+/g, (id) => replaced.get(id) ?? id);
  return { text, names: [...names.values()], orders, asTyped };
}

/** Gives the cited trip to each instruction that needs a trip and names none. */
export function aboutCited<Read extends Reading>(reading: Read, cited: Cited): Read {
  const main = withCitedTrip(reading, cited);
  // In "cancel my trip, WL-7K2QX9AB" the id asks for nothing of its own, and is not left undone.
  const given =
    reading.trip || cited.names.length > 1 ? undefined : main.trip && cited.names[0]?.words;
  const others = reading.others
    ?.filter(
      ({ proposal, trip }) => !(given && proposal.kind === "status" && trip?.words === given),
    )
    .map((other) => {
      const isLost = given && other.proposal.kind === "not_understood";
      const words = isLost ? other.words.replace(`, ${given}`, "") : other.words;
      return { ...withCitedTrip(other, cited), words: cited.asTyped(words) };
    });
  const words = reading.words && cited.asTyped(reading.words);
  return { ...main, words, others, unread: reading.unread.map((word) => cited.asTyped(word)) };
}

function withCitedTrip<One extends Instruction>(one: One, cited: Cited): One {
  const name = one.trip ?? nameFor(one, cited);
  if (!name) return one;
  const trip = { ...name, words: cited.asTyped(name.words) };
  if (OF_WHOLE_TRIP.test(cited.text)) return { ...one, trip };
  const orders = cited.orders.filter(({ tripId }) => name.words.includes(tripId));
  const parts = [...new Set(orders.map(({ partId }) => partId))];
  const [hotel, another] = parts.filter((id) => kindOf(id) === "hotel");
  const isAdding = one.proposal.kind === "trip" && one.proposal.verb === "add";
  const stay = hotel && !another && !isAdding ? positionOf(hotel) : undefined;
  return { ...one, proposal: limitedTo(parts, one.proposal), trip: { ...trip, stay } };
}

function nameFor(
  { proposal }: Instruction,
  { text, names: [name, another] }: Cited,
): TripName | undefined {
  const mayName = /^(?:receipt|withheld|talk)$/.test(proposal.kind);
  if (!mayName && !needsItsTrip({ proposal }, null, false)) return undefined;
  const isOfBooking = /^(?:cancel|disrupted)$/.test(proposal.kind) || /^move\b/i.test(text);
  // Several codes, or a flight's number, rule out the trip in view without saying which is meant.
  const isInDoubt = another !== undefined || (!name && isOfBooking && namesAFlight(text));
  return isInDoubt ? { words: text, terms: [], which: "all" } : name;
}

/** A confirmation code is one order's, so "cancel 48213907" leaves the rest of the trip alone. */
function limitedTo(parts: PartId[], proposal: Proposal): Proposal {
  const [kind, second] = new Set(parts.map(kindOf));
  if (!kind || proposal.kind !== "cancel" || (proposal.part ?? proposal.parts)) return proposal;
  // Each train is an order of its own, where "rail" would cancel them all.
  return { kind: "cancel", part: second || kind === "rail" ? "unclear" : kind };
}
