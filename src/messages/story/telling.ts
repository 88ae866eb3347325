// What the sentences of a trip's story are made from, and the phrases that they share.
import type { Policy } from "../../policy/policy.js";
import type { PartKind } from "../../travel/offers.js";
import type { BookedItem, Booking } from "../../trip/booking/booking.js";
import { labelOf } from "../../trip/kinds/kinds.js";
import type { Transaction } from "../../trip/booking/transactions.js";
import type { Decision } from "../../trip/decisions.js";
import type { Formatter } from "../formatter.js";
import { present } from "../views/blocks.js";

export type DecisionOf<Step extends Decision["step"]> = Extract<Decision, { step: Step }>;

export type StorySources = {
  travellerId: string;
  requesterId: string;
  booking: Pick<Booking, "items" | "cancelled" | "transactions">;
  /** A rule of any other version is called by its key, and not by its wording. */
  policies: Policy[];
  /** English, in the reader's time zone. */
  format: Formatter;
  /** A confirmation code and a surname can cancel a flight, so a shared channel gets neither whole. */
  codes: "whole" | "masked";
  nameOf: (personId: string) => string;
};

/** One decision in its place in the story. */
export type Telling = StorySources & {
  /** Whoever acted for the traveller. */
  actor: string;
  isByAdmin: boolean;
  earlier: Decision[];
  later: Decision[];
  /** The transactions that this decision reports, and all of the trip's up to then. */
  reported: Transaction[];
  soFar: Transaction[];
  /** Something other than routine has been told since the last outcome. */
  isMidStory: boolean;
};

/** A `routine` step is in the timeline, and not in the thread or the summary. */
export type Told = { weight: "routine" | "plain" | "good" | "warn" | "bad"; lines: string[] };

type Maybe = string | false | null | undefined;

/** One line, made of these sentences. */
export function told(weight: Told["weight"], ...sentences: Maybe[]): Told {
  return { weight, lines: [present(...sentences).join(" ")] };
}

const LIST = new Intl.ListFormat("en-GB");

/** "Max, Lena and Noor" */
export function listOf(phrases: string[]): string {
  return LIST.format(phrases);
}

export function spaced(name: string): string {
  return name.replaceAll("_", " ").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const SLICE = /(\S+) ([A-Z\d]{3})-([A-Z\d]{3}) (\d{4}-\d\d-\d\d)/g;
const STAY = / (\d{4}-\d\d-\d\d) to (\d{4}-\d\d-\d\d)$/;

/** "UA12 ORD → SFO on Tue, Mar 2" for each slice in a flight's label. */
export function slicesIn(label: string, format: Formatter): string[] {
  return Array.from(
    label.matchAll(SLICE),
    ([, flights = "", from, to, day = ""]) =>
      `${flights.replaceAll("+", "/")} ${from} → ${to} on ${format.day(day)}`,
  );
}

/** Of a slice with a connection, one flight may have gone and the other not. */
export function cancelledSlice(name: string): string {
  return `The airline cancelled ${name.includes("/") ? `a flight of ${name}` : name}.`;
}

/** Records keep a part as a terse label, such as "UA12 ORD-SFO 2027-03-02, economy". This reads it aloud. */
export function partInWords(
  { kind, label }: { kind: PartKind; label: string },
  format: Formatter,
): string {
  if (kind === "rail") return label.replace(/(?<= on )\d{4}-\d\d-\d\d/, (day) => format.day(day));
  if (STAY.test(label))
    return label.replace(
      STAY,
      (_, from: string, to: string) => ` from ${format.day(from)} to ${format.day(to)}`,
    );
  const cabins = present(...label.replace(SLICE, "").split(", "));
  const stated = cabins.filter((cabin) => cabin !== "cabin not stated");
  return present(listOf(slicesIn(label, format)), stated.length > 0 && `in ${listOf(stated)}`).join(
    " ",
  );
}

/** Of a change that got no new room. */
export function oldRoomStands({ kind, bought }: BookedItem, format: Formatter): string {
  const room = partInWords({ kind, label: labelOf(bought) }, format);
  return `The old ${format.kinds[kind].unit} still stands: ${room}, at ${format.money(bought.total)}.`;
}

/** "the flight UA12 ORD → SFO on Tue, Mar 2 in economy", or only "the flight". */
export function thePart(
  { kind, label }: { kind: PartKind; label?: string | undefined },
  format: Formatter,
): string {
  if (label === undefined) return `the ${format.kinds[kind].name}`;
  return `the ${format.kinds[kind].name} (${partInWords({ kind, label }, format)})`;
}
