// Each bug is planted by wrapping one of the product's modules. The product has no switch for any.
// Import this file before anything that loads those modules.
import { afterEach, vi } from "vitest";
import { INVENTED_HOTEL } from "../../src/tools/simulator/judges/judge.js";
import { BOTH, FLIGHT, HOTEL, type Plot } from "./running.js";

const planted = vi.hoisted(() => ({ bug: "" }));
afterEach(() => plant(""));

/** It stays until the test ends. */
export function plant(bug: string): void {
  planted.bug = bug;
}

vi.mock(import("../../src/engine/buying/supplier-writes.js"), async (original) => {
  const real = await original();
  const { keyOf } = await import("../../src/trip/purchase/saga.js");
  return {
    ...real,
    lookUp: async (engine, trip, call) =>
      planted.bug === "no look-up before a retry"
        ? { type: "lookedUp", call: keyOf(call), outcome: { kind: "absent" } }
        : real.lookUp(engine, trip, call),
    async write(engine, trip, call) {
      if (planted.bug !== "no undo" || call.action !== "cancel")
        return real.write(engine, trip, call);
      const { state } = trip.orders.find(({ reference }) => reference === call.order)!;
      const charged = { ...state.charged, amountMinorUnits: 0 };
      const order = { ...state, status: "cancelled" as const, charged };
      return { type: "wrote", call: keyOf(call), outcome: { kind: "done", order } };
    },
  };
});

vi.mock(import("../../src/policy/evaluate/judge.js"), async (original) => {
  const real = await original();
  return {
    ...real,
    judgeOffers: (...args) =>
      real
        .judgeOffers(...args)
        .map((verdict) =>
          planted.bug === "no policy gate"
            ? { ...verdict, standing: "in_policy", asks: [], needsReason: false }
            : verdict,
        ),
  };
});

vi.mock(import("../../src/suppliers/metered/metered.js"), async (original) => {
  const real = await original();
  return {
    ...real,
    metered(suppliers, settings, needs) {
      const shareForMs = planted.bug === "no search cache" ? 0 : settings.shareForMs;
      const gated = real.metered(suppliers, { ...settings, shareForMs }, needs);
      if (planted.bug !== "no hotel check") return gated;
      // A catalogue that has whatever a search turns up checks nothing.
      const hotels = gated.hotels.map((supplier) => ({
        ...supplier,
        async properties(place: string) {
          const read = await supplier.properties(place);
          if (read.kind === "failed") return read;
          const invented = { ...read.value[0]!, id: "invented", name: INVENTED_HOTEL };
          return { ...read, value: [...read.value, invented] };
        },
      }));
      return { ...gated, hotels };
    },
  };
});

vi.mock(import("../../src/conversation/texts/read-queue.js"), async (original) => {
  const real = await original();
  let deliveries = 0;
  return {
    ...real,
    accept: (engine, key, incoming) =>
      real.accept(
        engine,
        planted.bug === "no duplicate check" ? `${key} ${deliveries++}` : key,
        incoming,
      ),
  };
});

export const BUGS: { bug: string; invariant: number; plots: Plot[] }[] = [
  {
    bug: "no look-up before a retry",
    invariant: 1,
    plots: [{ request: HOTEL, scriptedFaults: [{ fault: "lost-reply", times: 1 }] }],
  },
  {
    bug: "no undo",
    invariant: 2,
    plots: [
      {
        request: BOTH,
        movesLeft: 3,
        scriptedFaults: [{ fault: "hotel-fails-after-ticket", times: 1 }],
      },
    ],
  },
  {
    bug: "no policy gate",
    invariant: 3,
    plots: [{ request: `${FLIGHT}, business class`, wantsException: true, verdict: "decline" }],
  },
  {
    bug: "no hotel check",
    invariant: 6,
    plots: [
      {
        request: HOTEL.replace("SFO", "BOS"),
        scriptedFaults: [{ fault: "invented-hotel", times: 1 }],
      },
    ],
  },
  {
    bug: "no duplicate check",
    invariant: 7,
    plots: [
      {
        request: FLIGHT.replace("SFO", "SEA"),
        scriptedFaults: [{ fault: "duplicate-message", times: 1 }],
      },
    ],
  },
  {
    bug: "no search cache",
    invariant: 9,
    plots: [0, 1].map(() => ({ request: FLIGHT.replace("SFO", "DEN"), movesLeft: 0 })),
  },
];
