import type { Platform } from "../people/account.js";
import type { ChosenExtras } from "../travel/extras.js";
import type { Money } from "../travel/money.js";
import type { PartKind, Query } from "../travel/offers.js";
import type { Wishes } from "../travel/proposal.js";
import type { CancelQuote, LookUpOutcome, SupplierOrder, WriteOutcome } from "../travel/supply.js";
import type { EarlierDay, Wish } from "../travel/wishes.js";
import type { Answer, Detour, ApprovalRoute } from "./approval/approval.js";
import type { Disruption, Stray, Trip } from "./context.js";
import type { Digest, WhichStay } from "./request/draft.js";
import type { ListView, Pair } from "./offers/list-view.js";
import type { Edit } from "./request/edits.js";
import type { ExtrasMenu } from "./extras/menu.js";
import type { EntryRef } from "./offers/listing.js";
import type { StagedSearch } from "./offers/staged-searches.js";
import type { PartId } from "./part-id.js";
import type { Part } from "./part.js";
import type { PassTo, Unfit } from "./wishes/state.js";
import type { Estimate } from "./pre-approval/terms.js";

/** How a message came to be understood. */
type Source = {
  via: "rules" | "model" | "form" | "button";
  text?: Digest;
  model?: string;
  promptVersion?: string;
};

export type Choice = { part: Part } & Pick<
  Trip,
  "missingDetails" | "needsAdmission" | "name" | "credit"
>;

/** What the traveller or their arranger does. `round` ties a click to the question that it answers. */
type TravellersStep =
  /** `unsold` are the kinds for which the company has no supplier. */
  | {
      type: "wish";
      wishes: Wishes;
      /** The stay that `wishes.hotel` is about, when it is not the first. */
      stay?: WhichStay;
      /** Set when these wishes are those of the first message, which has been edited. */
      edit?: Edit;
      source: Source;
      answers?: Digest;
      round?: number;
      unsold?: PartKind[];
      /** There is a travel desk to hand those to. */
      hasDesk?: true;
      /** The traveller's lasting preferences, with a trip's first wish. */
      fromProfile?: Wish[];
      /** The chosen or booked parts that these wishes go against. */
      unfit?: Unfit[];
      passTo?: PassTo;
    }
  | { type: "forMyself"; round: number }
  | ({ type: "browse"; listingId: string } & ListView)
  /** With `hotel`, both parts of the pair on offer. `hotelsAreGone` if its supplier has left the settings. */
  | ({ type: "pick"; hotel?: Part; hotelsAreGone?: true } & Choice)
  /** With `eventMoved`, the organiser has moved the group's event, which withdraws a waiting request. */
  | { type: "back"; round: number; eventMoved?: true }
  | { type: "searchAgain"; round: number }
  | { type: "askDesk"; round: number }
  | { type: "chooseExtras"; round: number }
  | ({ type: "details"; round: number } & Pick<Trip, "name">)
  | { type: "reason"; round: number; reason: Digest }
  | { type: "confirm"; round: number }
  | { type: "nudge"; approvalId: number }
  | { type: "reply"; approvalId: number; by: string; text: Digest }
  | ({ type: "takeSuggestion"; approvalId: number } & Choice)
  | { type: "replace"; round: number }
  /** They do not need what a half-made purchase left out. */
  | { type: "forgo"; round: number }
  | { type: "report"; wishes: Wishes; part: Part; confirmation: string; answers?: Digest }
  /** The answer to an offer of that booked room at a lower price. */
  | { type: "takeLowerPrice"; round: number; partId: PartId }
  | { type: "keepRoom"; round: number; partId: PartId }
  | { type: "talk" }
  /** Puts the question "cancel this request?" on the trip's message, or takes it off. */
  | { type: "askToCancel" | "keepRequest"; round: number }
  | { type: "rebook"; round: number }
  /** `round` is given where the same click must not go on to cancel the booking itself. */
  | { type: "cancel"; round?: number };

/** With `admin`, it is that admin who takes the step, for the traveller. */
export type TravellerEvent = TravellersStep & { admin?: string };

export type ApproverEvent =
  | { type: "answer"; approvalId: number; answer: Answer }
  | { type: "question"; approvalId: number; by: string; text: Digest }
  /** Of a yes that was given before any shopping. */
  | { type: "takeBack"; approvalId: number; by: string }
  | {
      type: "suggest";
      approvalId: number;
      by: string;
      platform: Platform;
      entry: EntryRef;
      option: Pick<Part, "kind" | "label" | "total">;
      settles: boolean;
    };

export type DeskEvent =
  /** `previous` is the listing that this one adds a quote to. The traveller may bring their own. */
  | {
      type: "quoted";
      by: string;
      taskId: number | null;
      previous: string | null;
      listingId: string;
      counts: Counts;
    }
  | {
      type: "recorded";
      by: string;
      taskId: number;
      outcome: Extract<WriteOutcome, { kind: "done" | "refused" }>;
    }
  /** The final price is above what was agreed, so nothing was ordered. */
  | { type: "requoted"; by: string; taskId: number; part: Part }
  | { type: "handled"; by: string; taskId: number };

export type Settlement =
  | { how: "check" }
  | { how: "attach"; order: SupplierOrder }
  | { how: "none" }
  | { how: "refund"; reference: string; refund: Money };

/** One of a trip's orders as its supplier reports it today, whether or not the trip knows of it. */
export type Finding = Pick<Stray, "kind" | "supplier" | "state"> & {
  reference: string;
  /** The chosen part that the supplier's own record matches, if any. */
  partId: PartId | null;
};

export type AdminEvent =
  /** With `calledOff`, it is by the organiser of the trip's group. */
  | { type: "cancelByAdmin"; by: string; quotes: OrderQuote[]; calledOff?: true }
  | { type: "settleMissing"; by: string }
  /** A stray order was found, has changed, or was kept. */
  | { type: "stray"; stray: Stray; by: string | null }
  | { type: "attachStray"; by: string; orderId: string; reference: string };

export type RestoreEvent =
  /** `purchases` is the count in the trip that was compared. `vouched`: by an admin. */
  | { type: "restored"; purchases: number; findings: Finding[]; vouched: boolean }
  /** `findings` are its orders that are known to be cancelled, whatever else is in doubt. */
  | { type: "restoreUnchecked"; purchases: number; findings?: Finding[] }
  /** Its suppliers show nothing new, so it goes on as the backup has it. */
  | { type: "restoredAsItWas" };

type OrderQuote = { reference: string; quote: CancelQuote | null };
export type Counts = { inPolicy: number; approvable: number; forbidden: number };
type Listed = {
  listingId: string;
  expiresAtMs: number;
  counts: Counts;
  /** Set when these are only the first results. */
  waiting?: Pick<StagedSearch, "awaited" | "holdsPurchase">;
};
export type ReadFailure = {
  retryAfterMs: number | null;
  why?:
    "account" | "over_cap" | "trip_limit" | "person_limit" | "other_mode" | "paused" | "extra_gone";
};

/** The result of a piece of work. `call` is the key of the attempt or look-up that it answers. */
export type ResultEvent =
  | ({ type: "listed"; search: number } & Listed)
  /** More suppliers have answered the search that began with this listing, or have failed to. */
  | {
      type: "lateResults";
      listingId: string;
      awaited: string[];
      /** The listing that adds their offers to `previous`. `isChange`: judged as a change to a booking. */
      added: (Listed & { previous: string; isChange: boolean; suppliers: string[] }) | null;
    }
  /** `hotels` is the search that was made for it, if one was needed and answered. */
  | {
      type: "paired";
      round: number;
      pair: Pair | null;
      hotels: (Listed & { key: string; query: Query }) | null;
    }
  | ({ type: "searchFailed"; search: number } & ReadFailure)
  | { type: "needsAnswers"; search: number }
  /** Nothing on the day asked for lands in time. */
  | ({ type: "landsTooLate"; search: number } & EarlierDay)
  | { type: "needsDesk"; search: number }
  | { type: "notSold"; search: number; kind: PartKind }
  | { type: "routed"; route: ApprovalRoute }
  /** With no parts, there is nothing to add to the ticket. Otherwise the flight, and what its price bears on. */
  | { type: "extrasPriced"; round: number; extras: ChosenExtras; parts: Part[] }
  | { type: "extrasListed"; round: number; menu: ExtrasMenu }
  /** With `renamed`, the name on file is no longer the one that was confirmed. */
  | {
      type: "priced";
      parts: Part[];
      renamed?: Pick<Trip, "name" | "missingDetails">;
      /** Set when less is left of the airline credit than the trip had been told. */
      creditLeft?: Money;
    }
  | { type: "soldOut"; partId: PartId }
  /** In place of the result that would have begun a purchase: one of its pots has too little left. */
  | { type: "noRoom"; inPreApproval?: true }
  | {
      type: "estimated";
      search: number;
      estimate: Estimate;
      searches: { listingId: string; query: Query; counts: Counts }[];
    }
  | ({ type: "pricingFailed"; partId: PartId } & ReadFailure)
  | { type: "cancelQuoted"; quotes: OrderQuote[] }
  | { type: "cancelQuoteFailed" }
  | { type: "wrote"; call: string; outcome: WriteOutcome; differences?: string[] }
  | { type: "lookedUp"; call: string; outcome: LookUpOutcome; differences?: string[] };

export type TimerEvent =
  | { type: "remind"; approvalId: number }
  /** With `unseen`, the card never reached an approver, so their silence accepts nothing. */
  | { type: "deadline"; approvalId: number; unseen?: boolean }
  | { type: "taskDue"; taskId: number }
  /** `watch` is the booking generation that set it. Queued timers have it under that name. */
  | { type: "ticketDue"; watch: number }
  | { type: "missingDue" }
  | { type: "idle" };

export type TripEvent =
  | TravellerEvent
  | ApproverEvent
  | DeskEvent
  | ResultEvent
  | TimerEvent
  | AdminEvent
  | RestoreEvent
  | { type: "detour"; approvalId: number; detours: Detour[]; by?: string }
  /** An approver's absence is over. They rejoin these slots, which their substitutes leave. */
  | {
      type: "cameBack";
      approvalId: number;
      personId: string;
      slots: { position: number; leaving: string[] }[];
    }
  /** A booking was read again and is not as it was. `part` is a flight with its new times. */
  | {
      type: "reread";
      reference: string;
      order: SupplierOrder;
      disruption: Disruption | null;
      part?: Part;
      /** Of the order that the reading was compared with. It is stale once the order has another. */
      edition?: number;
    }
  /** `part` is this order's room at a lower price. Without it, the price on offer has gone. */
  | { type: "priceChecked"; round: number; reference: string; part?: Part }
  | ({ type: "settle"; by: string } & Settlement)
  /** The policy has changed. `listings` gives the new id of each list that was judged again. */
  | {
      type: "rejudged";
      round: number;
      version: string;
      /** The policy is the same, and it is an approval before shopping that has gone. */
      lostApproval?: true;
      listings: Record<string, string>;
      parts: Part[];
    }
  | { type: "travellerLeft" }
  /** The job that was running this trip gave up. */
  | { type: "stalled" };

const TRAVELLER_EVENTS: Record<TravellerEvent["type"], true> = {
  wish: true,
  forMyself: true,
  browse: true,
  pick: true,
  back: true,
  searchAgain: true,
  askDesk: true,
  chooseExtras: true,
  details: true,
  reason: true,
  confirm: true,
  nudge: true,
  reply: true,
  takeSuggestion: true,
  replace: true,
  forgo: true,
  report: true,
  takeLowerPrice: true,
  keepRoom: true,
  talk: true,
  askToCancel: true,
  keepRequest: true,
  rebook: true,
  cancel: true,
};

export function isTravellers(event: TripEvent): event is TravellerEvent {
  return event.type in TRAVELLER_EVENTS;
}
