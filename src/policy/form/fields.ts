// The words around each field of the form. The page loads this file too, so it imports only types.
import type { Cabin, CarClass, KindList, TrainClass } from "../../travel/offers.js";
import type { PlainConditionText } from "../schema/conditions.js";
import type { LimitKey } from "../schema/schema.js";

/**
 * Every field holds text. `picks` and `approvers` hold one word a line, with "or", "and" or "then"
 * between them, and a space before an email address.
 */
export type Field = {
  kind:
    | "text"
    | "amount"
    | "number"
    | "time"
    | "names"
    | "places"
    | "bound"
    | "choice"
    | "yes_no"
    | "picks"
    | "approvers";
  /** What it is called, to a screen reader and in a menu. */
  name: string;
  before: string;
  after?: string;
  /** An example of what to type. Of bounds, only those on time have one. */
  hint?: string;
  options?: Record<string, string>;
  /** Names from the policy that are options too. */
  among?: "groups" | "rules" | "roles";
  /** For `picks` that all count. */
  joiner?: "and";
  isQuoted?: true;
  /** What it means to leave it empty. */
  blank?: string;
  /** The value that holds where the policy gives none. */
  usual?: string;
};

export type ConditionKey = Exclude<keyof PlainConditionText, "when" | "answers" | "between">;
export type FieldTable = Record<string, Field>;

function field(kind: Field["kind"], name: string, before: string, more?: Partial<Field>): Field {
  return { kind, name, before, ...more };
}

export const CABIN_WORDS: Record<Cabin, string> = {
  economy: "economy",
  premium_economy: "premium economy",
  business: "business class",
  first: "first class",
};
export const TRAIN_WORDS: Record<TrainClass, string> = {
  standard: "standard class",
  first: "first class",
};
export const CAR_WORDS: Record<CarClass, string> = {
  mini: "mini",
  economy: "economy",
  compact: "compact",
  midsize: "midsize",
  standard: "standard",
  full_size: "full-size",
  suv: "SUV",
  van: "van",
  premium: "premium",
  luxury: "luxury",
};
const PART_WORDS: Record<KindList, string> = {
  flights: "flights",
  rail: "trains",
  hotels: "hotels",
  cars: "cars",
};
export const APPROVER_WORDS: Record<string, string> = {
  manager: "their manager",
  managers_manager: "their manager's manager",
  admins: "the travel admins",
};
const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MARGIN = "150 or 20%";
const HOURS = "07:00 to 21:00";

export const LIMITS: Record<LimitKey, Field> = {
  max_per_night: field("amount", "Hotel limit", "A hotel night may cost up to"),
  max_cabin: field("choice", "Highest cabin", "The highest cabin is", { options: CABIN_WORDS }),
  min_notice_days: field("number", "Days of notice", "Book at least", { after: "days ahead" }),
  max_per_segment: field("amount", "Limit for a flight segment", "A ticket may cost up to", {
    after: "a flight segment",
  }),
  max_fare: field("amount", "Ticket limit", "A whole ticket may cost up to"),
  max_trip_total: field("amount", "Trip limit", "A whole trip may cost up to"),
  max_over_lowest: field("amount", "Margin over the lowest fare", "A ticket may cost up to", {
    after: "more than the lowest fare",
    hint: MARGIN,
  }),
  max_over_market: field("amount", "Margin over the going price", "The price may be up to", {
    after: "more than the going price",
    hint: MARGIN,
  }),
  max_notice_days: field("number", "Earliest booking", "Book at most", { after: "days ahead" }),
  max_stops: field("number", "Most stops", "A flight may have up to", { after: "stops each way" }),
  max_stars: field("number", "Most stars", "A hotel may have up to", { after: "stars" }),
  max_train_class: field("choice", "Highest train class", "The highest class on a train is", {
    options: TRAIN_WORDS,
  }),
  max_train_fare: field("amount", "Train limit", "A train may cost up to", { after: "each way" }),
  max_car_class: field("choice", "Highest car class", "The highest class of car is", {
    options: CAR_WORDS,
  }),
  max_car_per_day: field("amount", "Car limit", "A car may cost up to", { after: "a day" }),
  max_seat_fee: field("amount", "Seat fee limit", "A chosen seat may cost up to"),
  max_paid_bags: field("number", "Most paid bags", "A flight may have up to", {
    after: "paid bags",
  }),
  departs_between: field("text", "Hours of departure", "Flights leave from", { hint: HOURS }),
  lands_between: field("text", "Hours of landing", "Flights land from", { hint: HOURS }),
  min_time_to_work: field("time", "Time before work", "Land at least", {
    after: "before work starts",
    hint: "3",
  }),
};

const places = (name: string, before: string): Field =>
  field("places", name, before, { hint: "London, Paris" });
const time = (name: string, before: string): Field => field("bound", name, before, { hint: "8" });
const yesNo = (name: string, before: string, yes: string, no: string): Field =>
  field("yes_no", name, before, { options: { true: yes, false: no } });

export const MEMBERS = {
  department: field("names", "Departments", "their department is"),
  directory_group: field("names", "Directory groups", "their directory group is"),
  grade: field("names", "Grades", "their grade is"),
  cost_centre: field("names", "Cost centres", "their cost centre is"),
  traveller_country: field("names", "Countries of work", "they work in", { hint: "Brazil, EU" }),
  email: field("names", "Email addresses", "their email address is"),
};

export const CONDITIONS: Record<ConditionKey, Field> = {
  place: places("Places", "the place is"),
  segment_time: time("Flight time", "the flight takes"),
  route: field("choice", "Route", "the trip is", {
    options: { international: "international", domestic: "domestic" },
  }),
  group: field("picks", "Groups", "they are in the group", { among: "groups" }),
  ...MEMBERS,
  season: field("names", "Season", "the date is in", { hint: "Sep 1 to Dec 31" }),
  weekday: field("picks", "Days", "the day is", {
    options: Object.fromEntries(DAYS.map((day) => [day.toLowerCase(), day])),
  }),
  from: places("Places of departure", "the flight is from"),
  to: places("Destinations", "the trip is to"),
  cabin: field("picks", "Cabins", "the cabin is", { options: CABIN_WORDS }),
  airline: field("names", "Airlines", "the airline is", { hint: "United, BA" }),
  preferred_airline: yesNo(
    "Preferred airline",
    "the airline counts as",
    "preferred",
    "not preferred",
  ),
  basic_fare: yesNo("Basic fare", "the fare is", "basic", "not basic"),
  refundable: yesNo("Refundable", "the booking is", "refundable", "not refundable"),
  breakfast: yesNo("Breakfast", "breakfast is", "included", "not included"),
  journey_time: time("Journey time", "the journey takes"),
  longest_segment: time("Longest flight", "the longest flight takes"),
  time_saved: time("Time saved", "the time saved is"),
  time_to_work: time("Time before work", "the time before work is"),
  rail_time: time("Time by train", "the train takes"),
  stops: field("bound", "Stops", "the number of stops is"),
  distance_km: field("bound", "Distance", "the distance is", { after: "km" }),
  channel: field("names", "Suppliers", "it is sold through", { hint: "self_reported" }),
};

const who = (
  name: string,
  before: string,
  blank: string,
  kind: Field["kind"] = "approvers",
): Field => field(kind, name, before, { options: APPROVER_WORDS, among: "roles", blank });
const SILENCE = { expire: "the request expires", accept: "the request is accepted" };
const hours = (blank: string): Field =>
  field("number", "Hours to answer", "Approvers have", { after: "hours", blank });

export const OUTCOME: Field = field("choice", "What happens", "", {
  usual: "approval",
  options: {
    approval: "it needs approval",
    forbid: "it cannot be booked",
    reason: "the traveller gives a reason",
    warn: "the traveller is warned",
    reimburse_to_cap: "the traveller repays the excess",
    allow: "nothing happens",
  },
});
export const APPROVERS: Field = who("Approver", "from", "the usual approvers");

/** What a rule may say beside its limits, its conditions, its outcome and its approvers. */
export const RULE_OPTIONS: FieldTable = {
  for: field("choice", "Part of the trip", "It holds for", {
    options: PART_WORDS,
    blank: "every part of a trip",
  }),
  taxes: field("choice", "Tax", "The limit counts the price", {
    usual: "included",
    options: { included: "with tax", excluded: "before tax" },
  }),
  nights: field("choice", "Nights", "Where limits differ within a stay, it is held to", {
    usual: "average",
    options: { average: "their average", each: "the lowest" },
  }),
  needs_reason: { ...yesNo("Reason", "A request needs", "a reason", "no reason"), usual: "true" },
  within_hours: hours("the usual"),
  silence: field("choice", "With no answer", "With no answer,", {
    options: SILENCE,
    blank: "the usual happens",
  }),
  inform: { ...who("Who is told", "Also tell", "nobody", "picks"), joiner: "and" },
  "wording.en": field("text", "Wording", "Cards call this rule", { isQuoted: true }),
  "wording.pt-BR": field("text", "Wording in Portuguese", "In Portuguese, they call it", {
    isQuoted: true,
  }),
};
export const RULE_FIELDS: FieldTable = { outcome: OUTCOME, approvers: APPROVERS, ...RULE_OPTIONS };

/** `same` is what an empty field means for a group. */
function terms(same?: string): FieldTable {
  return {
    "approval.approvers": who(
      "Usual approver",
      "Exceptions go to",
      same ?? "their manager, by default",
    ),
    "approval.every_trip": {
      ...who(
        "Who signs off every trip",
        "Even a trip within policy is signed off by",
        same ?? "nobody, by default",
      ),
      options: { ...APPROVER_WORDS, nobody: "nobody" },
    },
    "approval.within_hours": hours(same ? "the usual" : "24"),
    "approval.silence": field(
      "choice",
      "With no answer",
      "With no answer,",
      same
        ? { options: SILENCE, blank: "the usual happens" }
        : { options: SILENCE, usual: "expire" },
    ),
    "approval.cannot_verify": who(
      "Who decides what cannot be verified",
      "What cannot be verified goes to",
      "the usual approvers",
    ),
    "approval.inform": {
      ...who(
        "Who is told of every request",
        "Every request is also shown to",
        same ?? "nobody",
        "picks",
      ),
      joiner: "and",
    },
    "approval.tolerance": field(
      "amount",
      "Rise that an approval covers",
      "An approval covers a rise of up to",
      { hint: "50 or 5%" },
    ),
    "approval.while_waiting": field("choice", "While approvers think", "While approvers think,", {
      options: {
        hold: "hold the fare if possible",
        book: "book what is free to undo",
        wait: "just wait",
      },
      ...(same ? { blank: "do the usual" } : { usual: "hold" }),
    }),
    currency: field("text", "Currency", "Amounts are in"),
    country: field("text", "Home country", "Travel is domestic within", { hint: "US" }),
    "airlines.preferred": field("names", "Preferred airlines", "The preferred airlines are", {
      blank: "none",
    }),
    "airlines.blocked": field(
      "names",
      "Blocked airlines",
      "The airlines that are never shown are",
      { blank: "none" },
    ),
  };
}

export const COMPANY_FIELDS: FieldTable = {
  name: field("text", "Name of the policy", "The policy is called", { isQuoted: true }),
  ...terms(),
  "approval.fallback": who(
    "Who stands in",
    "When the approver cannot decide, ask",
    "the next manager up",
    "picks",
  ),
};
export const GROUP_FIELDS: FieldTable = {
  exempt_from: field("picks", "Exempt from", "They are exempt from", {
    among: "rules",
    blank: "no rule",
    joiner: "and",
  }),
  ...terms("the same as for everyone"),
};
export const ROLE_FIELDS: FieldTable = {
  people: field("names", "Email addresses", "These people have it:", { hint: "ana@example.com" }),
  directory_group: field("names", "Directory groups", "So does everyone in the directory group", {
    hint: "Controllers",
  }),
  "label.en": field("text", "Label", "Cards call it", { isQuoted: true }),
  "label.pt-BR": field("text", "Label in Portuguese", "In Portuguese, they call it", {
    isQuoted: true,
  }),
};
export const PLACE_LIST_FIELDS: FieldTable = { places: places("Places", "It stands for") };
