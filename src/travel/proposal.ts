// What the reader understood of a message. It is only a proposal: the trip machine decides.
import type { LocalDate } from "./dates.js";
import type { Money } from "./money.js";
import type { Cabin, CarClass, PartKind } from "./offers.js";
import type { Wish, WishTopic } from "./wishes.js";

export type PlaceReading =
  /** `code` is an IATA airport or metropolitan code that `placeByCode` knows. */
  | {
      kind: "known";
      code: string;
      /** The id of one of its stations, if that was named. */ station?: string;
    }
  | {
      kind: "unclear";
      why: "ambiguous" | "misspelt" | "region" | "unknown" | "same_place";
      /** The traveller's own words. */
      said: string;
      /** Up to five codes, likeliest first. */
      candidates: string[];
    };

export type DateReading =
  | { kind: "known"; date: LocalDate }
  | {
      kind: "unclear";
      why: "past" | "impossible" | "vague" | "contradictory" | "before_departure";
      /** Up to five dates, likeliest first. */
      candidates: LocalDate[];
    };

/** Local "HH:MM" bounds, inclusive. "Be there Tuesday morning" bounds the arrival. */
export type TimeWindow = { of: "departure" | "arrival"; from: string; to: string };

export type LegWishes = {
  origin?: PlaceReading;
  destination?: PlaceReading;
  date?: DateReading;
  window?: TimeWindow;
};

/** A train between one end of a flight and another town. What is left out follows the flight. */
export type TrainLink = LegWishes & {
  returnDate?: DateReading;
  returnWindow?: TimeWindow;
  oneWay?: boolean;
  cabin?: Cabin;
};

/** Without a `link`, the trip's own legs are by train. */
export type RailWishes = {
  wanted: boolean;
  link?: TrainLink;
  /** The positions of the journeys for which no ticket is wanted. */
  dropped?: number[];
  /** The link was added to a trip that had its hotel, which stays where it is. */
  leavesHotel?: boolean;
};

export type HotelWishes = {
  wanted: boolean;
  /** The traveller's own words. Only a supplier can say whether such a hotel exists. */
  name?: string;
  near?: string;
  /** Only when the nights differ from the flights. */
  checkIn?: DateReading;
  checkOut?: DateReading;
  nights?: number;
};

/** Whatever is left out follows the journey's arrival and departure, or else the trip's place and days. */
export type CarWishes = {
  wanted: boolean;
  carClass?: CarClass;
  from?: PlaceReading;
  to?: PlaceReading;
  pickUpDate?: DateReading;
  dropOffDate?: DateReading;
  /** Local "HH:MM". */
  pickUpTime?: string;
  dropOffTime?: string;
  days?: number;
  /** "Return it a day earlier" is -1 of the drop-off. Without `of`, both ends move. */
  shift?: { days: number; of?: "pickUp" | "dropOff" };
  /** How many times it has been asked for anew, with nothing else changed. */
  renewals?: number;
};

/** One hotel among others, or one that is not where the flight goes. */
export type StayWishes = HotelWishes & {
  place?: PlaceReading;
  /** Which of the trip's stays it is, from 0. Without it, the place decides. */
  position?: number;
  /** It is to be chosen again, although nothing else about it has changed. */
  anew?: true;
};

/**
 * Only what this message says. The leg fields describe the outbound journey; for a hotel alone,
 * `destination`, `date` and `returnDate` are its city, check-in and check-out.
 */
export type Wishes = LegWishes & {
  returnDate?: DateReading;
  returnWindow?: TimeWindow;
  /** "For 3 nights", when the departure date is not known yet. */
  nights?: number;
  /** True for "one way"; false for "round trip". */
  oneWay?: boolean;
  /** The second and later legs of a multi-city trip. */
  onward?: LegWishes[];
  /** "A day later" is 1; "come back two days earlier" is -2 of the return. */
  shift?: { days: number; of: "trip" | "departure" | "return" };
  /** False for "just a hotel" or "just a car"; true for "just the flight". */
  flight?: boolean;
  rail?: RailWishes;
  /** On a trip with several stops, it is for each of them. */
  hotel?: HotelWishes;
  stays?: StayWishes[];
  car?: CarWishes;
  cabin?: Cabin;
  /** Every other wish that it states, and the earlier ones that it takes back. */
  further?: Wish[];
  takenBack?: WishTopic[];
  /** For the whole trip. */
  budget?: Money;
  /** Approval is wanted before any search, for `budget` if that is given. */
  askFirst?: boolean;
  /** The traveller's own words. */
  purpose?: string;
  /** Whoever travels in place of the writer or with them, in the writer's words. */
  forWhom?: string;
  /** The writer may be going as well, so `forWhom` is asked about even if it names a colleague. */
  mayBeSeveral?: true;
};

/** How a message describes one of its writer's trips. A trip is meant if it fits all that is given. */
export type TripName = {
  /** As typed. */
  words: string;
  /** Each is one place, id, traveller, airline, hotel or code. `places` are the codes that it may stand for. */
  terms: { words: string[]; places: string[] }[];
  /** Some day of the trip fits all of these. Weekdays count from Monday, 0. */
  day?: { year?: number; month?: number; date?: number; weekday?: number };
  /** Some day of the trip is in this range, as for "tomorrow" or "next week". */
  within?: { from: LocalDate; to: LocalDate };
  /** "The one with the hotel". */
  has?: PartKind;
  which?: "last" | "next" | "other" | "all" | "waiting";
  /** In "the second hotel" it is 2, and in "the last hotel" -1. */
  nth?: number;
  /** The hotel whose confirmation code it is, counting from 0. */
  stay?: number;
  /** If no trip goes there, the place is where one is to go. */
  mayBeNew?: true;
};

/**
 * "way_back" and "piece" are less than a part: one leg, or some nights. "unclear" could not all be read,
 * and "beside_change" came with a change to the same trip.
 */
type CancelledPart =
  PartKind | "train_out" | "train_back" | "way_back" | "piece" | "unclear" | "beside_change";

/** Verbs that need nothing more said. */
export type PlainVerb =
  | "more"
  | "exception"
  | "yes"
  | "no"
  | "never_mind"
  | "start_over"
  | "retry"
  | "status"
  | "disrupted"
  | "change"
  | "repeat"
  | "nudge"
  | "talk"
  | "overview"
  | "form"
  | "profile"
  | "away"
  | "back"
  | "report"
  | "console"
  | "own_data"
  | "erase_data"
  | "help"
  | "thanks";

export type Proposal =
  | {
      kind: "trip";
      wishes: Wishes;
      /**
       * What it says of the trips that there are. "fresh" starts over, "new" asks for another trip,
       * and "request" for "a flight", which may be the one that is being chosen.
       * "change" and "add" are about one that exists, and "move" keeps its length. "correct" puts right
       * a request that is still being made.
       */
      verb?: "fresh" | "new" | "request" | "change" | "move" | "add" | "correct";
    }
  /** `position` counts from 1 in the list that was last shown. */
  /** "both" is the flight and the hotel that are offered together. */
  | {
      kind: "pick";
      which: { position: number } | "best" | "cheapest" | "fastest" | "last" | "both";
    }
  | {
      kind: "policy_question";
      topic: PartKind | "cabin" | "approver" | "any";
      place?: PlaceReading;
    }
  /** Without `part`, the whole trip. With `isBare` it says only "it", which may be an open change. */
  | {
      kind: "cancel";
      part?: CancelledPart;
      isBare?: true;
      /** "Both hotels". */
      isEvery?: true;
      /** When several are named, or what goes with one train. A trip may have others, which stay. */
      parts?: PartKind[];
      /** "Keep only the flight": every other part goes, and `part` is only the likeliest of them. */
      keeps?: PartKind[];
    }
  | { kind: "receipt" }
  /** One way by air and the other by train. */
  | { kind: "mixed_ways" }
  | { kind: "language"; language: "en" | "pt-BR" }
  /** The verb is denied, asked about or made to depend on something, so it proposes nothing. */
  | {
      kind: "withheld";
      verb: "cancel" | "change" | "buy";
      why: "negated" | "question" | "condition";
    }
  /** `language` is an ISO 639-1 code, or "und" when it is only known to be neither of ours. */
  | { kind: "foreign_language"; language: string }
  /** "Has my hotel got cheaper?" */
  | { kind: "status"; isOfPrice?: true }
  | { kind: PlainVerb | "not_understood" };

/** One thing that a message asks to have done. */
export type Instruction = {
  proposal: Proposal;
  /** The trip that it names. */
  trip?: TripName;
};

export type ReadingContext = {
  nowMs: number;
  timeZone: string;
  /** BCP 47. It decides whether 12/03 is in March. */
  locale: string;
  /** The field that Wayleave has just asked for, which a bare "Boston" or "Friday" answers. */
  asked?: "origin" | "destination" | "date" | "returnDate" | "nights";
  /** The current trip, from which "back Thursday" or "the 14th" counts. */
  departDate?: LocalDate;
  /** The code that the current trip leaves from, so that "Newark instead of JFK" changes that end. */
  origin?: string;
  /** Where the current trip goes, so that naming that city again asks for no other. */
  destination?: string;
  /** Every place that it goes to, if there are several. */
  stops?: string[];
  /** Where the writer usually leaves from. */
  home?: string;
  /** The current trip is still being chosen, so "in Denver on the 16th" is about its month. */
  isBeingChosen?: boolean;
  /** That of the current trip's limit, which a bare "make it 800 a night" keeps. */
  currency?: string;
  /** The current trip asks for approval before any search, so a bare number is its amount. */
  asksFirst?: true;
  /** How many checked bags the current trip asks for, from which "another bag" counts. */
  bags?: number;
  /** The current trip is by train, or has a train beside its flight. */
  rail?: "journey" | "link";
  /** The current trip has a car. It is the `subject` when it is all of the trip, or has just been asked about. */
  car?: "part" | "subject";
};

/** The main thing that a message asks for, with the rest in `others`. */
export type Reading = Instruction & {
  /** Its own words, when there are others. */
  words?: string;
  /** In the order written, each with its words as typed. */
  others?: (Instruction & { words: string })[];
  /** Words that may matter and that the reader could not account for. */
  unread: string[];
  /** The language that the message is clearly in, if any. */
  language: "en" | "pt-BR" | null;
  /** It is a question or second thoughts, so it cannot be the statement that was asked for. */
  hesitates?: true;
};
