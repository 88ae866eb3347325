// Every write that a purchase sends to Amadeus or Sabre, and how it is brought about.
import * as atAmadeus from "../suppliers/amadeus/stand-in.js";
import { liteApiError, startLiteApi, WRITES as ROOM } from "../suppliers/liteapi/stand-in.js";
import { shopAnswer } from "../suppliers/sabre/stand-in-shopping.js";
import * as atSabre from "../suppliers/sabre/stand-in.js";
import { ask, book, bookOption } from "../support/journeys.js";
import type { ChatPerson } from "../support/stand-ins.js";
import type { Fault } from "../support/supplier-server.js";

export type Gds = "amadeus" | "sabre";
export type Write = {
  name: string;
  at: Gds;
  route: string;
  /** A room that is free to cancel comes between a hold and its ticket; a prepaid one, after the ticket. */
  room?: "free" | "prepaid";
  /** An undo comes only after the room has been refused. */
  undoes?: boolean;
  /** Its lost reply held the only locator, so a person has to find the order. */
  untraceable?: boolean;
  /** The flight's status in the supplier's books, once the write has taken effect and the trip has ended. */
  ends: string;
};

export const WRITES: Write[] = [
  {
    name: "an Amadeus order",
    at: "amadeus",
    route: atAmadeus.ORDER,
    untraceable: true,
    ends: "reserved",
  },
  {
    name: "a Sabre reservation",
    at: "sabre",
    route: atSabre.CREATE,
    untraceable: true,
    ends: "held",
  },
  { name: "a Sabre ticket", at: "sabre", route: atSabre.TICKET, ends: "confirmed" },
  {
    name: "a Sabre hold's ticket",
    at: "sabre",
    route: atSabre.TICKET,
    room: "free",
    ends: "confirmed",
  },
  {
    name: "a Sabre hold's release",
    at: "sabre",
    route: atSabre.CANCEL,
    room: "free",
    undoes: true,
    ends: "cancelled",
  },
  {
    name: "a Sabre void",
    at: "sabre",
    route: atSabre.VOID,
    room: "prepaid",
    undoes: true,
    ends: "cancelled",
  },
  { name: "an Amadeus cancellation", at: "amadeus", route: atAmadeus.CANCEL, ends: "cancelled" },
];

/** Books the trip that leads to this write. `flight` is a request that ends in "no hotel". */
export async function bookFor({ room }: Write, person: ChatPerson, flight: string): Promise<void> {
  const request = room ? flight.replace("no hotel", "with a hotel") : flight;
  if (room !== "prepaid") return book(person, request);
  await person.click(/^Book$/, { on: await ask(person, request) });
  await bookOption(person, await person.waitFor(/Hotels within policy/), /Non-refundable/);
  await person.click(/^Confirm/);
}

export async function startGds(nowMs: () => number) {
  const standIns = {
    amadeus: await atAmadeus.startAmadeus(nowMs),
    sabre: await atSabre.startSabre(nowMs),
  };
  const { amadeus, sabre } = standIns;
  const hotels = await startLiteApi(nowMs);

  /** Both have the same flights, so the other is made to find none. */
  function sellOnlyAt(at: Gds): void {
    for (const each of [amadeus.server, sabre.server, hotels]) each.recover();
    if (at === "sabre")
      void amadeus.server.fail(atAmadeus.SEARCH, { status: 200, body: { data: [] } }, 9);
    else void sabre.server.fail(atSabre.SEARCH, shopAnswer([], []), 9);
  }

  return {
    ...standIns,
    hotels,
    sellOnlyAt,
    env: {
      ...amadeus.env,
      ...sabre.env,
      ...hotels.env,
      WAYLEAVE_FLIGHTS: "amadeus,sabre",
      WAYLEAVE_SEARCH_SHARE_MINUTES: "0",
      ...Object.fromEntries(
        ["AMADEUS", "SABRE", "LITEAPI"].flatMap((name) => [
          [`WAYLEAVE_${name}_BREAKER_FAILURES`, "none"],
          [`WAYLEAVE_${name}_CALLS_A_MINUTE`, "none"],
        ]),
      ),
    },
    /** Resolves once the fault has struck. */
    strike({ at, route, room, undoes }: Write, fault: Fault): Promise<void> {
      sellOnlyAt(at);
      hotels.state.sellsPrepaid = room === "prepaid";
      if (undoes) void hotels.fail(ROOM.book, liteApiError(400, 4002));
      // Amadeus is made to cancel by saving an order with a flight that the airline denied.
      if (route === atAmadeus.CANCEL) {
        amadeus.spoilNextOrder(({ flightOffers: [offer] }) => {
          offer.itineraries[1].segments[0].bookingStatus = "DENIED";
        });
      }
      return standIns[at].server.fail(route, fault);
    },
    async close() {
      await Promise.all([amadeus.server.close(), sabre.server.close(), hotels.close()]);
    },
  };
}
