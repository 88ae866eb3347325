// A message that cites a trip's id or a confirmation code is about that trip, wherever in it the code stands.
// Without this, "cancel my trip, confirmation SHK3QA" would be about the trip that was last shown.
import type { Engine } from "../../engine/engine.js";
import { codesIn, namesAFlight } from "../../language/codes.js";
import { readTripName } from "../../language/read.js";
import { ordersConfirmedAs, type ConfirmedOrder } from "../../store/trips/own-trips.js";
import type {
  Instruction,
  Proposal,
  Reading,
  ReadingContext,
  TripName,
} from "../../travel/proposal.js";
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
    const id = orders.find(({ confirmation }) => confirmation === code)?.tripId;
    if (id) {
      text = text.replace(words, id);
      replaced.set(id, words);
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
  // In "cancel my trip, WL-7K2QX9AB" the id asks for nothing of its own.
  const isOnlyTheName = ({ proposal, trip }: Instruction): boolean =>
    proposal.kind === "status" &&
    !reading.trip &&
    trip !== undefined &&
    trip.words === main.trip?.words;
  const others = reading.others
    ?.filter((other) => !isOnlyTheName(other))
    .map((other) => ({ ...withCitedTrip(other, cited), words: cited.asTyped(other.words) }));
  const words = reading.words && cited.asTyped(reading.words);
  return { ...main, words, others, unread: reading.unread.map((word) => cited.asTyped(word)) };
}

function withCitedTrip<One extends Instruction>(one: One, cited: Cited): One {
  const trip = one.trip ?? nameFor(one, cited);
  const orders = cited.orders.filter(({ tripId }) => tripId === trip?.words);
  const proposal = OF_WHOLE_TRIP.test(cited.text) ? one.proposal : limitedTo(orders, one.proposal);
  return { ...one, proposal, trip };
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
function limitedTo(orders: ConfirmedOrder[], proposal: Proposal): Proposal {
  const [kind, second] = new Set(orders.map((order) => order.kind));
  if (!kind || proposal.kind !== "cancel" || (proposal.part ?? proposal.parts)) return proposal;
  // Each train is an order of its own, where "rail" would cancel them all.
  return { kind: "cancel", part: second || kind === "rail" ? "unclear" : kind };
}
