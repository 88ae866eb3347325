// What metering keeps in the database. Every method is atomic, also between replicas.
import type { PartKind } from "../../travel/offers.js";
import type { SearchLimit } from "../ports.js";
import type { SearchBudgets } from "./settings.js";

export type Claim =
  | { kind: "answered"; answer: string }
  /** Another caller is asking the supplier now. */
  | { kind: "pending"; id: string }
  | { kind: "yours" };

export type Answer = {
  answer: string;
  marks: string[];
  sharedUntilMs: number;
  keptUntilMs: number;
};

export type SharedSearches = {
  /** Finds the live answer or claim for this key, or else makes a claim under this id. */
  claim(
    claim: { id: string; key: string; supplier: string; untilMs: number },
    nowMs: number,
  ): Promise<Claim>;
  renew(id: string, untilMs: number): Promise<void>;
  /** Stores a claim's answer. Also deletes the searches that are past their `keptUntilMs`. */
  publish(id: string, answer: Answer, nowMs: number): Promise<void>;
  /** Gives up a claim that has no answer. */
  abandon(id: string): Promise<void>;
  /**
   * Stops sharing the answers that have `mark`, unless they also have the other. With `inFlight`,
   * it also stops sharing the calls under way, whose answers may already be out of date.
   */
  unshare(
    supplier: string,
    which: { mark: string; unless?: string; inFlight: boolean },
  ): Promise<void>;
  /** Gives the search with this mark to the trip. False if it is another's, or has its order. */
  take(supplier: string, mark: string, tripId: string): Promise<boolean>;
  addMark(supplier: string, mark: string, another: string): Promise<void>;
  markOrdered(supplier: string, mark: string): Promise<void>;
};

export type Search = {
  tripId: string | null;
  personId: string | null;
  supplier: string;
  kind: PartKind;
  atMs: number;
};

export type Charged = "called" | SearchLimit;

export type SearchLedger = {
  /** Records a call that is about to be made, or else the limit that has no room for it. */
  charge(search: Search, microUsd: number, budgets: SearchBudgets): Promise<Charged>;
  /** Records a search that made no call. */
  note(search: Search, outcome: "shared" | "held_back"): Promise<void>;
};
