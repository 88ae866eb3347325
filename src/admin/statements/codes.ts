// The codes that a line and a transaction can have in common, spelt so that they compare equal.
import type { BilledTransaction } from "../../store/transactions/billed.js";
import type { StatementLine } from "./read.js";

/** A shorter one would turn up in a description by chance. */
const SHORTEST_CODE = 5;
const LONGEST_CODE = 24;
/** A ticket's number without the airline's three digits, which Excel and some banks cut short. */
const SERIAL_DIGITS = 10;
/** With or without a gap after the airline's digits, and a check digit at the end. */
const TICKET = /(?<!\d)(?:\d{3}[ -]?|\d\d?)?(\d{10})(?!\d)|(?<!\d)\d{3}[ -]?(\d{10})\d(?!\d)/g;

const LABELLED_CODE =
  /\b(?:pnr|locator|locali[sz]ador|confirmation|(?:booking|reservation) (?:ref|reference|code)|buchungscode)(?: (?:code|number|no|nr))?\W{1,3}([a-z\d-]{5,})/i;

/** The surest first. */
export const CODE_KINDS = ["ticket", "confirmation", "trip"] as const;
export type CodeKind = (typeof CODE_KINDS)[number];

function spelt(code: string): string {
  return code.replace(/[^A-Za-z0-9]/g, "").toUpperCase();
}

export function codesOf(transaction: BilledTransaction, kind: CodeKind): string[] {
  const { tickets, confirmation, tripId } = transaction;
  const codes = {
    ticket: () => tickets.map((ticket) => spelt(ticket).slice(-SERIAL_DIGITS)),
    confirmation: () => [spelt(confirmation)],
    // A supplier's statement may give our reference, such as WL-7K2Q9XMD-H1-1.
    trip: () => [tripId?.slice(3) ?? ""],
  }[kind]();
  return codes.filter((code) => code.length >= SHORTEST_CODE);
}

/** Everything in the line that could be a code. */
export function codesIn({ description, references }: StatementLine): string[] {
  const text = `${description} · ${references}`;
  const words = [/[A-Za-z0-9]+/g, /[A-Za-z0-9]+(?:-[A-Za-z0-9]+)+/g].flatMap(
    (pattern) => text.match(pattern) ?? [],
  );
  const serials = [...text.matchAll(TICKET)].map(([, plain, checked]) => plain ?? checked ?? "");
  return [...new Set([...words.map(spelt), ...serials])].filter(
    ({ length }) => length >= SHORTEST_CODE && length <= LONGEST_CODE,
  );
}

/** It says which booking it is for, so it is about no other. "Confirmation pending" does not. */
export function namesBooking({ description, bookingCode }: StatementLine): boolean {
  const labelled = LABELLED_CODE.exec(description)?.[1] ?? "";
  return [bookingCode, labelled].some(
    (code) => spelt(code).length >= SHORTEST_CODE && /\d|\b[A-Z]{6}\b/.test(code),
  );
}

/** It gives a ticket's whole number, so it is about no other ticket. */
export function namesTicket({ description }: StatementLine): boolean {
  return /(?<!\d)\d{3}-?\d{10,11}(?!\d)/.test(description);
}
