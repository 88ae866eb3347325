import { expect, test } from "vitest";
import { formatterIn } from "../../src/messages/formatter.js";
import type { TripViewData } from "../../src/messages/view-data.js";
import { halfMadeDetails } from "../../src/messages/views/traveller/half-made.js";
import { bookedLead } from "../../src/messages/views/traveller/receipt.js";
import { reviewBody } from "../../src/messages/views/traveller/review.js";
import { starterPolicy } from "../../src/policy/starter.js";
import { bookingOf } from "../../src/trip/booking/booking.js";
import { hotel } from "../policy/trips.js";
import { fare, NOW, PREPAID, room, withTwoHotels, type TestTrip } from "../trip/given.js";

const chosen = () =>
  withTwoHotels().chooses(fare("400"), room("H1", "300", PREPAID), room("H2", "250", PREPAID));

function dataOf({ state, trip }: TestTrip): TripViewData {
  const entry = () => ({ offer: hotel(), verdict: trip.parts[0]!.verdict });
  const facts = { nowMs: NOW, policy: starterPolicy(), answers: {}, bookingName: {}, clashes: [] };
  const booking = bookingOf({
    ...trip,
    orders: trip.orders.map((order) => ({ ...order, offer: hotel() })),
    strays: [],
    missing: trip.missing?.parts ?? [],
    transactions: [],
    isCertain: true,
    nameOn: () => null,
  });
  return {
    state,
    trip,
    booking,
    entry,
    nameOf: () => "Ana Silva",
    ...facts,
  } as unknown as TripViewData;
}

test("with two prepaid hotels, the warning does not say that the ticket cannot be undone", () => {
  const review = JSON.stringify(reviewBody(dataOf(chosen()), formatterIn("en")));

  expect(review).toContain("More than one of these cannot be undone");
  expect(review).not.toContain("Neither the ticket nor the room");
});

test.each([
  [
    "en",
    "Part of your trip is booked, but the second hotel is not.",
    "The second hotel that you chose has sold out",
  ],
  [
    "pt-BR",
    "Parte da sua viagem está reservada, mas o segundo hotel não.",
    "O segundo hotel que você escolheu esgotou",
  ],
] as const)(
  "when only the second hotel fails, the %s receipt says which",
  (language, lead, why) => {
    const it = chosen().clicks("confirm").isPriced().succeeds().succeeds().isRefused("sold_out");

    expect(bookedLead(dataOf(it), formatterIn(language))).toBe(lead);
    expect(halfMadeDetails(dataOf(it), formatterIn(language))[0]).toContain(why);
  },
);
