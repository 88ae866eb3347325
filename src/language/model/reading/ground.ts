// Resolves a model's quotes by code. One place, date or number that the message does not hold
// discards the whole answer: a model that made up one thing is not believed about the rest.
import type {
  HotelWishes,
  LegWishes,
  Proposal,
  ReadingContext,
  TimeWindow,
  Wishes,
} from "../../../travel/proposal.js";
import { QUOTED_INTENTS, type ModelAnswer, type ModelWish } from "./answer.js";
import { quoteFinder } from "./negations.js";
import { statedWishOf, type StatedWish } from "./wishes.js";
import { findQuotes } from "../quotes.js";
import type { Checked } from "../question.js";
import {
  budgetFrom,
  checkNumber,
  dateFrom,
  LONGEST_QUOTE_CHARACTERS,
  placeFrom,
  quoteFrom,
  shortOnly,
  Ungrounded,
  wishesIn,
  type Source,
} from "./resolve.js";

export type ModelReading = {
  proposal: Proposal;
  /** For each wish, the traveller's words that it rests on. */
  evidence: Partial<Record<keyof Wishes, string>>;
  /** What is in `further` and `takenBack`, each with its words. */
  stated: StatedWish[];
  /** The message, as the model was sent it. */
  text: string;
};

const MAX_ONWARD_LEGS = 5;
const MAX_WISHES = 20;
const MAX_NIGHTS = 90;
const MAY_HOLD_A_COMMA = new Set<keyof Wishes>([
  "origin",
  "destination",
  "onward",
  "date",
  "returnDate",
  "forWhom",
]);
const THE_WRITER = /^(?:(?:for|para|pra) )?(?:i|me|myself|eu|mim)$/i;

const PARTS_OF_DAY = {
  early_morning: { from: "04:00", to: "08:59" },
  morning: { from: "05:00", to: "11:59" },
  afternoon: { from: "12:00", to: "17:59" },
  evening: { from: "17:00", to: "23:59" },
  night: { from: "18:00", to: "23:59" },
};

export function ground(
  answer: ModelAnswer,
  text: string,
  context: ReadingContext,
): Checked<ModelReading> {
  const { hotel, journey } = answer;
  const denials = [
    ...wishesOffered(answer).flatMap(({ said, stance }) => (stance === "want" ? [] : said)),
    ...(hotel?.label === "not_wanted" ? [hotel.said] : []),
    ...(journey?.label === "one_way" ? [journey.said] : []),
  ];
  const find = quoteFinder(text, context.locale, denials);
  try {
    return { kind: "good", value: readingOf(answer, { text, context, find }) };
  } catch (error) {
    if (!(error instanceof Ungrounded)) throw error;
    return { kind: "bad", why: "ungrounded", problem: error.message };
  }
}

function wishesOffered({ stops, airline, wishes = [] }: ModelAnswer): ModelWish[] {
  const rest = { name: null, value: null, label: null, about: null };
  const offered = wishes.slice(0, MAX_WISHES);
  const lacks = (kind: ModelWish["kind"]): boolean => !offered.some((wish) => wish.kind === kind);
  if (stops && lacks("stops")) {
    const stance = stops.label === "any" ? "take_back" : "avoid";
    offered.push({ ...rest, kind: "stops", said: stops.said, stance });
  }
  if (airline && lacks("airline"))
    offered.push({ ...rest, kind: "airline", said: airline, name: airline, stance: "want" });
  return offered;
}

/** Whether the quote's clause has a negation that the model passed over. With `isDenial`, the quote may hold one. */
function isVoid(quote: string, { find }: Source, isDenial = false): boolean {
  const found = find(quote);
  return !found || found.before + found.after + (isDenial ? 0 : found.within) > 0;
}

function readingOf(answer: ModelAnswer, source: Source): ModelReading {
  const only = (proposal: Proposal): ModelReading => {
    return { proposal, evidence: {}, stated: [], text: source.text };
  };
  const { intent, intentSaid, pick } = answer;
  const said = intent === "pick" ? pick?.said : intent === "trip" ? null : intentSaid;
  const isUnproven = said
    ? isVoid(quoteFrom(said, source), source, intent !== "pick")
    : QUOTED_INTENTS.some((each) => each === intent);
  if (isUnproven) return only({ kind: "not_understood" });
  switch (answer.intent) {
    case "trip":
      return tripOf(answer, source);
    case "pick":
      return only(pickOf(answer.pick, source));
    case "policy_question":
      return only({
        kind: "policy_question",
        topic: answer.topic ?? "any",
        ...(answer.destination && { place: placeFrom(answer.destination, source) }),
      });
    case "other":
      return only({ kind: "not_understood" });
    default:
      return only({ kind: answer.intent });
  }
}

function pickOf(pick: ModelAnswer["pick"], source: Source): Proposal {
  if (!pick) throw new Ungrounded("a pick names no option");
  const said = quoteFrom(pick.said, source);
  if (pick.label !== "position") return { kind: "pick", which: pick.label };
  return { kind: "pick", which: { position: checkNumber(pick.position, said, 50) } };
}

function tripOf(answer: ModelAnswer, source: Source): ModelReading {
  const wishes: Wishes = {};
  const evidence: ModelReading["evidence"] = {};
  function wish<K extends keyof Wishes>(
    key: K,
    said: string,
    resolve: (quote: string) => Wishes[K],
  ): void {
    const quote = quoteFrom(said, source);
    const value = resolve(quote);
    const isDenial =
      key === "flight" ||
      (key === "oneWay" && value === true) ||
      (key === "hotel" && answer.hotel?.label === "not_wanted");
    // Whatever is said of another traveller, it is safer to ask who goes.
    if (value === undefined || (key !== "forWhom" && isVoid(quote, source, isDenial))) return;
    // A quote that ran on would hide the next clause from being reported as not understood.
    if (!MAY_HOLD_A_COMMA.has(key) && !source.find(quote)?.isOneClause) return;
    wishes[key] = value;
    evidence[key] = quote;
  }
  /** Where the built-in reader knows the quoted words, the model's label must agree with it. */
  function label<K extends "cabin" | "oneWay">(key: K, said: string, value: Wishes[K]): void {
    wish(key, said, (quote) => {
      if ((wishesIn(quote, source)[key] ?? value) === value) return value;
      throw new Ungrounded(`"${quote}" does not mean ${key} ${String(value)}`);
    });
  }

  const { origin, destination, date, returnDate, time, returnTime, nights, shift } = answer;
  if (origin) wish("origin", origin, () => placeFrom(origin, source));
  if (destination) wish("destination", destination, () => placeFrom(destination, source));
  if (date) wish("date", date.said, () => dateFrom(date, source));
  if (time) wish("window", time.said, () => windowOf(time, source));
  let latest = wishes.date?.kind === "known" ? wishes.date.date : source.context.departDate;
  if (returnDate)
    wish("returnDate", returnDate.said, () => dateFrom(returnDate, source, { after: latest }));
  if (returnTime) wish("returnWindow", returnTime.said, () => windowOf(returnTime, source));
  if (nights) wish("nights", nights.said, (said) => checkNumber(nights.count, said, MAX_NIGHTS));
  if (shift) {
    wish("shift", shift.said, (said) => ({
      days: Math.sign(shift.days) * checkNumber(Math.abs(shift.days), said, MAX_NIGHTS),
      of: shift.of,
    }));
  }

  if (answer.onward.length > MAX_ONWARD_LEGS) throw new Ungrounded("the trip has too many legs");
  const onward = answer.onward.map((leg): LegWishes => {
    const day = leg.date && dateFrom(leg.date, source, { after: latest });
    if (day?.kind === "known") latest = day.date;
    return {
      ...(leg.origin && { origin: placeFrom(leg.origin, source) }),
      ...(leg.destination && { destination: placeFrom(leg.destination, source) }),
      ...(day && { date: day }),
    };
  });
  const lastStop = answer.onward.at(-1)?.destination;
  if (lastStop) wish("onward", lastStop, () => onward);

  const { journey, cabin, hotel, budget, purpose, forWhom } = answer;
  if (journey?.label === "hotel_only") wish("flight", journey.said, () => false);
  else if (journey) label("oneWay", journey.said, journey.label === "one_way");
  if (cabin) label("cabin", cabin.said, cabin.label);
  if (hotel) wish("hotel", hotel.name ?? hotel.near ?? hotel.said, () => hotelOf(hotel, source));
  if (budget) wish("budget", budget.said, () => budgetFrom(budget, source));
  // Even a redacted "[name]" is kept, or the trip would be booked for the writer.
  if (forWhom && !THE_WRITER.test(forWhom))
    wish("forWhom", forWhom, (said) => said.slice(0, LONGEST_QUOTE_CHARACTERS));
  // Models often reword a purpose. No search depends on it, so only the purpose is then dropped.
  if (purpose && findQuotes(source.text, purpose).length > 0) wish("purpose", purpose, shortOnly);

  const stated = wishesOffered(answer).flatMap((offered) => statedWishOf(offered, source) ?? []);
  const further = stated.flatMap((each) => ("wish" in each ? each.wish : []));
  const takenBack = stated.flatMap((each) => ("takenBack" in each ? each.takenBack : []));
  if (further.length > 0) wishes.further = further;
  if (takenBack.length > 0) wishes.takenBack = takenBack;

  return { proposal: { kind: "trip", wishes }, evidence, stated, text: source.text };
}

function windowOf(time: NonNullable<ModelAnswer["time"]>, source: Source): TimeWindow {
  const stated = wishesIn(`tomorrow ${quoteFrom(time.said, source)}`, source).window;
  return { ...(stated ?? PARTS_OF_DAY[time.part]), of: time.of };
}

function hotelOf(hotel: NonNullable<ModelAnswer["hotel"]>, source: Source): HotelWishes {
  quoteFrom(hotel.said, source);
  if (hotel.label === "not_wanted") return { wanted: false };
  const name = hotel.name && shortOnly(quoteFrom(hotel.name, source));
  const near = hotel.near && shortOnly(quoteFrom(hotel.near, source));
  return { wanted: true, ...(name && { name }), ...(near && { near }) };
}
