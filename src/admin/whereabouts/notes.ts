// What the page and its CSV both say of a traveller. The page is built from this too, so it imports only types.
import type { ShownStop, Traveller } from "./travellers.js";

export function notesOn(traveller: Traveller): string[] {
  return [
    traveller.noReturn && "No return booked",
    traveller.isDisrupted && "Journey cancelled by the carrier",
    traveller.isUnconfirmed && "Booking not confirmed",
    traveller.selfReported && "Self-reported",
    traveller.isGuest && "Guest",
    traveller.hasLeft && "Has left the company",
  ].filter((note) => note !== false);
}

export function whenAt(
  { from, until, how, isOpenEnded }: ShownStop,
  day: (date: string) => string,
): string {
  const days = from === until ? day(from) : `${day(from)} to ${day(until)}`;
  if (how === "passing") return `Travelling through, ${days}`;
  if (how === "expected") return `Due to leave from there on ${day(until)}`;
  return isOpenEnded ? `From ${day(from)}` : days;
}
