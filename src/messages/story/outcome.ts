// How the trip stood each time that it came to rest, and what else befell it.
import { sumsOf, type BookedItem } from "../../trip/booking/booking.js";
import { present } from "../views/blocks.js";
import { capitalised, listOf, oldRoomStands, spaced, told } from "./telling.js";
import type { DecisionOf, Telling, Told } from "./telling.js";

type Outcome = DecisionOf<"outcome">;

const ENDINGS: Record<string, [Told["weight"], string]> = {
  booked: ["good", "The trip is booked."],
  "recorded as self-reported": ["good", "The trip is on record as booked elsewhere."],
  changed: ["good", "The change is made."],
  unchanged: ["plain", "No further change was made."],
  "partly booked": ["warn", "The trip is only partly booked."],
  "partly changed": ["warn", "Only part of the change was made."],
  cancelled: ["plain", "The trip is cancelled."],
  declined: ["plain", "The trip is not booked."],
  expired: ["plain", "The trip is not booked."],
  not_booked: ["warn", "The trip is not booked."],
  needs_attention: ["bad", "The trip needs an admin's attention."],
};

/** The rest were told as they happened. */
const SETBACKS: Partial<Record<NonNullable<Outcome["setback"]>, string>> = {
  idle: "The traveller did not go on with it.",
  traveller_left: "The traveller has left the company.",
  quote_failed: "The supplier did not say what cancelling would give back.",
  refund_changed: "The refund was no longer what had been shown.",
  unknown_outcome: "A supplier's answer is still unknown.",
  undo_failed: "An order that is no longer wanted could not be cancelled.",
  stalled: "The work on it kept failing.",
  stray_order: "It waits until its stray order is settled.",
  would_double_stray: "Nothing more of that kind is bought until its stray order is settled.",
};

function costLine({ status, setback, certain }: Outcome, { soFar, format }: Telling): string {
  const { paid, fees, forfeited, credit } = sumsOf(soFar);
  const total = format.money(...paid);
  if (setback === "restored" && status === "needs_attention")
    return `The backup has ${total || "nothing"} paid, with the charges not checked since.`;
  if (soFar.some(({ source }) => source === "self_reported"))
    return total
      ? `It is said to have cost ${total}.`
      : "Only Wayleave's record of it is withdrawn.";
  if (!certain)
    return total ? `It is known to have cost ${total} so far.` : "No charge is known of so far.";
  if (!total)
    return soFar.some(({ type }) => type === "refund")
      ? "In the end it cost nothing."
      : "Nothing was charged.";
  const parts = present(
    fees.length > 0 && `${format.money(...fees)} in fees`,
    forfeited.length > 0 && `${format.money(...forfeited)} lost`,
    credit.length > 0 && `${format.money(...credit)} held as airline credit`,
  );
  const isVouched = soFar.some(({ source }) => source === "admin");
  return [
    `It has cost ${total} in all`,
    parts.length > 0 ? `, including ${listOf(parts)}` : "",
    isVouched ? ", partly on an admin's word." : ".",
  ].join("");
}

/** The rooms that stood at this point of the story, whatever became of them later. */
function roomsThen({ booking, soFar, later }: Telling): BookedItem[] {
  const wasCancelledLater = ({ key, supplier, transactions }: BookedItem): boolean =>
    later.some(
      (one) =>
        one.step === "call" &&
        one.order?.status === "cancelled" &&
        key === `${supplier}:${one.order.id}`,
    ) ||
    (transactions.some((row) => row.type !== "charge") &&
      !soFar.some(({ orderKey, type }) => orderKey === key && type !== "charge"));
  return [...booking.items, ...booking.cancelled.filter(wasCancelledLater)].filter(
    ({ kind, key }) => kind === "hotel" && soFar.some(({ orderKey }) => orderKey === key),
  );
}

export function outcome(ending: Outcome, telling: Telling): Told {
  const { status, setback } = ending;
  const [weight, sentence] = ENDINGS[status] ?? ["plain", `The trip is ${spaced(status)}.`];
  const why = setback && SETBACKS[setback];
  const wasOnlyLooking =
    status === "unchanged" && !telling.isMidStory && (!why || setback === "idle");
  const rooms = status === "partly changed" ? roomsThen(telling) : [];
  const kept = rooms.map((room) => oldRoomStands(room, telling.format));
  return told(
    wasOnlyLooking ? "routine" : weight,
    sentence,
    why,
    ...kept,
    costLine(ending, telling),
  );
}

const TASKS = {
  quote: "quote for",
  order: "book",
  cancel: "cancel",
  ticket: "ticket",
  talk: "talk to",
  request: "pass on the special requests for",
};

export function desk(
  { task, part, by, outcome: how, deadlineMs }: DecisionOf<"desk">,
  { nameOf, format }: Telling,
): Told {
  const job = `${TASKS[task]} the ${task === "talk" ? "traveller" : (part ?? "trip")}`;
  const agent = by ? nameOf(by) : "the travel desk";
  switch (how) {
    case "opened":
      return told("plain", `The travel desk was asked to ${job} by ${format.moment(deadlineMs)}.`);
    case "late":
      return told("warn", `The travel desk has missed its deadline to ${job}.`);
    case "withdrawn":
      return told("routine", `The travel desk no longer needs to ${job}.`);
    case "too_dear":
      return told(
        "warn",
        `${capitalised(agent)} found the ${part ?? "trip"} dearer than was agreed, and did not book it.`,
      );
    default: {
      // What an agent bought or cancelled is told with its order.
      const weight =
        task === "order" || task === "cancel" || task === "quote" ? "routine" : "plain";
      return told(
        weight,
        `${capitalised(agent)} ${how === "done" ? "dealt with" : "could not meet"} the request to ${job}.`,
      );
    }
  }
}

export function disclosed({ to }: DecisionOf<"disclosed">, { nameOf }: Telling): Told {
  return told(
    "plain",
    `The traveller's details were sent in private to ${nameOf(to)}, of the travel desk.`,
  );
}

export function left({ keptBy }: DecisionOf<"left">, { nameOf, travellerId }: Telling): Told {
  return keptBy
    ? told("plain", `${nameOf(keptBy)} chose to keep the booking, though its traveller has left.`)
    : told(
        "warn",
        `${nameOf(travellerId)} has left the company, so an admin must cancel or keep the booking.`,
      );
}

export function missing(
  { what, kinds, by }: DecisionOf<"missing">,
  { nameOf, travellerId, actor, isByAdmin }: Telling,
): Told {
  const parts = `the missing ${listOf([...new Set(kinds)])}`;
  if (what === "raised")
    return told("bad", `Nobody has booked ${parts}, so it is now a case for the admins.`);
  if (isByAdmin) return told("plain", `${actor} gave up ${parts}.`);
  return by
    ? told("plain", `${nameOf(by)} closed the case of ${parts}, which Wayleave has not booked.`)
    : told("plain", `${nameOf(travellerId)} does not need ${parts}.`);
}

const RESTORE_FINDINGS = {
  orders: "Its orders have changed since.",
  nothing_new: "No order is known to have changed since.",
  unchecked: "It could not be compared with its suppliers.",
};

export function restored({ found, vouched }: DecisionOf<"restored">): Told {
  return told(
    "warn",
    "The trip was restored from a backup, which lacks whatever happened later.",
    RESTORE_FINDINGS[found],
    vouched && "An admin released it.",
  );
}

export function undelivered({ what, code }: DecisionOf<"undelivered">): Told {
  return told("warn", `The ${spaced(what)} message was not delivered (${code}).`);
}
