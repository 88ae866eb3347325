// What delivery works with, in groups, so that a function can ask for only those that it uses.
import type { ConsoleLink } from "../messages/views/replies.js";
import type { Platform } from "../people/account.js";
import type { Database } from "../store/db/database.js";
import type { Person } from "../store/people/people.js";
import type { Queue } from "../store/queue/queue.js";
import type { Stores } from "../store/unit-of-work/unit-of-work.js";
import type { Suppliers } from "../suppliers/ports.js";
import type { Language } from "../travel/language.js";
import type { Log } from "../travel/log.js";
import type { PartKind } from "../travel/offers.js";
import type { ChatPlatform, Roster } from "./channel.js";
import type { Mailer } from "./email/ports.js";
import type { Endpoint } from "./webhooks/request.js";

/** The clock, chance and timers, which the simulator replaces. */
export type Runtime = {
  log: Log;
  nowMs: () => number;
  /** A UUID. */
  newId: () => string;
  pause: (ms: number) => Promise<void>;
  /** A timer that lives only in this process. Returns the function that cancels it. */
  after: (ms: number, work: () => Promise<void>) => () => void;
  inParallel: (tasks: (() => Promise<void>)[]) => Promise<unknown>;
};
import type { LedgerAccounts } from "../trip/booking/ledger-accounts.js";

export type Jobs = { database: Database; queue: Pick<Queue, "add" | "finishing" | "wake"> };

/** `timeZone` is the one that days and months follow in the books, and times in shared channels. */
export type Company = { timeZone: string; ledgerAccounts: LedgerAccounts };

/** Who runs the company's travel, and where they are reached. */
export type Staff = {
  company: Company;
  /** Lower-case emails. */
  admins: string[];
  agents: string[];
  /** The platforms that have an audit channel. */
  auditedOn: Platform[];
  /** The platforms that have a travel desk channel. */
  deskOn: Platform[];
  /** Whom a stranded traveller should call, in the company's own words. */
  helpContact: string | null;
  /** Null without a public address. */
  calendarUrl: (tripId: string) => string | null;
  /** To the ticket of the order with this reference. Null without a public address. */
  ticketUrl?: (reference: string) => string | null;
};

export type Rosters = {
  rosters: Map<Platform, Roster>;
  /** Where cards go for someone who has used neither platform and stated no preference. */
  defaultPlatform: Platform | null;
  /** An approver whom neither platform reaches can be emailed. */
  hasEmail?: boolean;
};

/** `agency` is what the company buys through its travel agency. */
export type Sellers = { suppliers: Suppliers; agency: PartKind[] };

/** Where the company's other systems are told what happens. Without it, no event is stored. */
export type Webhooks = { webhooks?: Endpoint | null };

export type DeliveryPorts = Stores & Runtime & Jobs & Staff & Rosters & Sellers;

/** What only a running server has: its connections to the chat platforms, and its links. */
export type Channels = {
  platforms: Map<Platform, ChatPlatform>;
  mailer?: Mailer;
  auditChannels: Partial<Record<Platform, string | null>>;
  deskChannels: Partial<Record<Platform, string | null>>;
  deskLanguage: Language;
  /** Into the console. Null for someone who may not use it. */
  signInLink?: (person: Person, purpose: "open" | "export") => Promise<ConsoleLink | null>;
  /** As a webhook gives it. Null if there is none. */
  exportedTransaction?: (id: string) => Promise<object | null>;
  /** To a person's own data. Null without a public address. */
  ownDataLink?: (person: Person) => string | null;
  /** To a trip's receipt, for that account. Null without a public address. */
  receiptLink?: (tripId: string, accountId: string) => string | null;
};
