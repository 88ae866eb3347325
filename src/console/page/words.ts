// How amounts, dates and codes read on the page. Instants are shown in the browser's time zone, and name it.
import { formatMoney, type Money } from "../../travel/money.js";
import type { Status } from "../../trip/statuses.js";

export type Tone = "plain" | "good" | "warn" | "bad";

export const STATUS_WORDS: Record<Status, [string, Tone]> = {
  drafting: ["Drafting", "plain"],
  choosing: ["Choosing", "plain"],
  awaiting_approval: ["Awaiting approval", "warn"],
  booking: ["Booking", "warn"],
  booked: ["Booked", "good"],
  declined: ["Declined", "plain"],
  expired: ["Expired", "plain"],
  cancelled: ["Cancelled", "plain"],
  not_booked: ["Not booked", "plain"],
  needs_attention: ["Needs attention", "bad"],
};

export function amounts(...sums: Money[]): string {
  return sums.map((sum) => formatMoney(sum, "en")).join(" + ");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function day(date: string): string {
  return new Date(date).toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" });
}

export function days(from: string, to: string): string {
  return from === to ? day(from) : `${day(from)} to ${day(to)}`;
}

export function month(name: string, year?: "numeric"): string {
  return new Date(`${name}-01`).toLocaleDateString("en", { month: "short", year, timeZone: "UTC" });
}

const INSTANT = new Intl.DateTimeFormat("en", {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

export const READERS_ZONE: string = INSTANT.resolvedOptions().timeZone;

export function instant(iso: string): string {
  return INSTANT.format(new Date(iso));
}

export function duration(minutes: number): string {
  if (minutes < 1) return "under a minute";
  if (minutes < 90) return counted(Math.round(minutes), "minute");
  if (minutes < 48 * 60) return counted(Math.round(minutes / 60), "hour");
  return counted(Math.round(minutes / (24 * 60)), "day");
}

export function minutesBetween(first: string, second: string): number {
  return (Date.parse(second) - Date.parse(first)) / 60_000;
}

export function route(codes: string): string {
  return codes.replaceAll("-", " → ") || "No route yet";
}

/** "project_code" becomes "Project code". */
export function label(code: string): string {
  return code.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
}
