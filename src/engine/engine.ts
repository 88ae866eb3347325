// Everything that the desk works with. `app/` fills it in; tests and simulations can too.
import type { PartKind } from "../travel/offers.js";
import type { Reader } from "../language/reader.js";
import type { Identity, Platform, Sender } from "../people/account.js";
import type { Cipher } from "../store/db/cipher.js";
import type { Transaction, Database } from "../store/db/database.js";
import type { ProblemCause } from "../messages/outbound.js";
import type { Listings } from "../store/trips/listings.js";
import type { PolicyStore } from "../store/policies.js";
import type { Queue } from "../store/queue/queue.js";
import type { Vault } from "../store/trips/sealed.js";
import type { PurchaseLimits } from "../store/spending/purchase-limits.js";
import type { Suppliers } from "../suppliers/ports.js";
import type { Log } from "../travel/log.js";

/** A call to a chat platform that is worth making again. */
export type Retry = {
  kind: "retry";
  code: string;
  retryAfterMs: number | null;
  /** Set when it will go on failing until an admin mends something. */
  cause?: Exclude<ProblemCause, "outage">;
  /** Added by whoever made the call. */
  platform?: Platform;
};

/** `unreachable` blames the recipient and not the message: the app was removed or blocked there. */
export type Refusal = { kind: "refused"; code: string; unreachable?: true };

export type Reply<Value> = { kind: "ok"; value: Value } | Retry | Refusal;

/** What a chat platform knows about its people. */
export type Roster = {
  identify(sender: Sender): Promise<Reply<Identity>>;
  findByEmail(email: string): Promise<Reply<Identity | null>>;
};

export type Engine = {
  database: Database;
  /** Outside any transaction. */
  db: Transaction;
  cipher: Cipher;
  queue: Pick<Queue, "add" | "wake">;
  vault: Vault;
  listings: Listings;
  policies: PolicyStore;
  suppliers: Suppliers;
  purchaseLimits: PurchaseLimits;
  reader: Reader;
  /** The built-in reader alone, for text that no model may see. */
  plainReader: Reader;
  rosters: Map<Platform, Roster>;
  /** Lower-case emails. */
  admins: string[];
  /** With `members`, someone outside the directory books too, after an admin's yes if it is real. */
  whoMayBook: "directory" | "members";
  /** The platforms that have an audit channel. */
  auditedOn: Platform[];
  /** The platforms that have a travel desk channel, and the agents who work in it. */
  deskOn: Platform[];
  agents: string[];
  /** What the company buys through its agency. */
  agency: PartKind[];
  /** Where cards go for someone who has used neither platform and stated no preference. */
  defaultPlatform: Platform | null;
  /** Whom a stranded traveller should call, in the company's own words. */
  helpContact: string | null;
  /** Null without a public address. */
  calendarUrl: (tripId: string) => string | null;
  log: Log;
  nowMs: () => number;
  pause: (ms: number) => Promise<void>;
  /** A UUID. */
  newId: () => string;
};
