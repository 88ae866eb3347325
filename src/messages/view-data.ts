// What the views are worded from. `delivery/` loads it, so that wording needs no I/O.
import type { Answers, Policy } from "../policy/policy.js";
import type { Approver } from "../policy/verdict.js";
import type { Details } from "../travel/passenger.js";
import type { Name } from "../travel/names.js";

import type { PartKind } from "../travel/offers.js";
import type { JudgedOffer, EntryRef, Listing } from "../trip/offers/listing.js";
import type { Part } from "../trip/part.js";
import type { State } from "../trip/machine.js";
import type { Booking } from "../trip/booking/booking.js";
import type { PotStanding } from "../trip/budgets/pot.js";
import type { Trip } from "../trip/context.js";
import type { Credit } from "../trip/savings/credit.js";

export type TripViewData = {
  state: State;
  /** What was asked, chosen and approved. */
  trip: Trip;
  /** What was bought, and the money that moved. */
  booking: Booking;
  nowMs: number;
  /** The version that the trip is judged under. */
  policy: Policy;
  answers: Answers;
  /** Nothing that this installation books is real. */
  sandbox: boolean;
  /** The name that the booking will be in, as it was written. Empty until it is known. */
  bookingName: Partial<Name>;
  /** The traveller's details. They are for no card but the traveller's own. */
  onFile?: Details;
  longestNameAt?(part: Part): number | undefined;
  /** Set when the traveller is a guest, and the requester their sponsor. */
  guest?: {
    email: string;
    /** Null once the sponsor has left. */
    sponsorEmail: string | null;
    /** "replaced" when their address has since been invited on another trip. */
    link: "live" | "bounced" | "revoked" | "replaced";
    /** Changes with each new link, and is no secret. */
    linkId: string;
  };
  /** The one person that a manager or an address means, if the directory has them. */
  personFor?(approver: Approver): { id: string; name: string } | undefined;
  /** The traveller's manager first. */
  managers: string[];
  hasAdmins: boolean;
  /** There is a travel desk, or admins who stand in for one. */
  hasDesk: boolean;
  agency: PartKind[];
  helpContact: string | null;
  calendarUrl: string | null;
  /** Null unless the train's supplier hands over its tickets. */
  ticketUrl?(order: { supplier: string; reference: string }): string | null;
  /** The traveller's other bookings on the same days. Only loaded for the review. */
  clashes: Trip[];
  /** Its budgets and its pre-approval, only in the states whose cards show them. */
  pots?: PotStanding[];
  nameOf(personId: string): string;
  /** Empty once erased. */
  words: (digest: string | null | undefined) => string;
  listing(id: string): Listing;
  entry(ref: EntryRef): JudgedOffer;
};

/** One person's trips, the requests that wait for them, and their airline credit. */
export type Overview = {
  personId: string;
  trips: TripViewData[];
  /** How many of `trips`, from the first, are still ahead. */
  upcomingCount: number;
  waiting: TripViewData[];
  /** How many the lists leave out. `others` are past trips and searches. */
  notShown: { waiting: number; upcoming: number; others: number };
  credits: Credit[];
  absence: { untilMs: number; delegate: string | null } | null;
};
