// The trips that the colleagues ask for, and when. The engine decides how each turns out.
import { addDays, HOUR_MS, instantMsOf, localDateAt, MINUTE_MS } from "../../../travel/dates.js";
import { colleagues, type Colleague } from "./colleagues.js";

export type Complication =
  | "none"
  | "approved"
  | "price-rise"
  | "declined"
  | "unanswered"
  | "cancelled"
  | "self-reported"
  | "disrupted"
  | "failed-undo"
  | "late-order";

export type TripPlan = {
  who: Colleague;
  atMs: number;
  to: string;
  leaves: string;
  returns: string;
  withHotel: boolean;
  complication: Complication;
  /** How long the manager takes, if asked. */
  thinksMs: number;
  reason: string;
};

const PAST_TRIPS = 27;
const PAST_DAYS = 160;
const COMPLICATIONS: Record<number, Complication> = {
  2: "approved",
  5: "price-rise",
  7: "cancelled",
  10: "declined",
  11: "approved",
  15: "price-rise",
  17: "unanswered",
  19: "approved",
  21: "cancelled",
  24: "price-rise",
};
const THINKING_MINUTES = [8, 35, 150, 22, 410, 45, 12];
const REASONS = [
  "Overnight flight straight into a customer workshop",
  "The only departure that gets me there before the board meeting",
  "Presenting on the morning I land",
  "Back-to-back site visits, with no rest day between them",
];

/** So that today has people away, requests waiting and trips that are stuck. */
const RECENT: [hoursAgo: number, leavesInDays: number, Complication][] = [
  [190, 0, "none"],
  [170, -2, "none"],
  [120, -1, "none"],
  [60, -1, "self-reported"],
  [50, 6, "disrupted"],
  [20, 12, "unanswered"],
  [9, 9, "failed-undo"],
  [3, 16, "unanswered"],
  [0.7, 8, "late-order"],
];

/** Oldest first. */
export function planTrips(nowMs: number, timeZone: string): TripPlan[] {
  const today = localDateAt(nowMs, timeZone);
  const travellers = colleagues.filter(({ visits }) => visits.length > 0);
  const past = Array.from({ length: PAST_TRIPS }, (_, index): (typeof RECENT)[number] => {
    // Closer together towards the present, as at a company that is taking Wayleave up.
    const daysAgo = Math.round(9 + (PAST_DAYS - 9) * (1 - index / PAST_TRIPS) ** 1.25);
    const atMs = instantMsOf(`${addDays(today, -daysAgo)}T${10 + (index % 6)}:15`, timeZone);
    const leadDays = 9 + ((index * 5) % 14);
    return [(nowMs - atMs) / HOUR_MS, leadDays - daysAgo, COMPLICATIONS[index] ?? "none"];
  });
  return [...past, ...RECENT].flatMap(([hoursAgo, leavesInDays, complication], index) => {
    const who = travellers[index % travellers.length];
    if (!who) return [];
    const isRecent = index >= PAST_TRIPS;
    const leaves = addDays(today, leavesInDays);
    return {
      who,
      atMs: Math.round(nowMs - hoursAgo * HOUR_MS),
      to: who.visits[Math.floor(index / travellers.length) % who.visits.length] ?? "",
      leaves,
      returns: addDays(leaves, isRecent ? 4 : 2 + (index % 3)),
      withHotel:
        complication === "failed-undo" ||
        (complication === "none" && (isRecent || index % 3 === 0)),
      complication,
      thinksMs: (THINKING_MINUTES[index % THINKING_MINUTES.length] ?? 0) * MINUTE_MS,
      reason: REASONS[index % REASONS.length] ?? "",
    };
  });
}
