import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, vi } from "vitest";
import { readSpendSettings } from "../../../src/app/settings/spending.js";
import { type Database, openDatabase } from "../../../src/store/db/database.js";
import { sharedSearches } from "../../../src/store/spending/shared-searches.js";
import { searchLedger } from "../../../src/store/spending/search-ledger.js";
import type { MeterPorts } from "../../../src/suppliers/metered/meter.js";
import { metered } from "../../../src/suppliers/metered/metered.js";
import type { FlightSupplier } from "../../../src/suppliers/ports.js";
import { MINUTE_MS } from "../../../src/travel/dates.js";
import type { FlightOffer, FlightQuery } from "../../../src/travel/offers.js";
import type { WriteOutcome } from "../../../src/travel/supply.js";
import { type DatabaseKind, newPostgresUrl, openTestDatabase } from "../../support/database.js";
import { recordingLog } from "../../support/recording-log.js";
import { FIRST_OF_MARCH_MS, flightQuery } from "../sandbox/setup.js";

/** Two replicas' connections to one emptied database. The embedded one has only one to share. */
export function useReplicas(kind: DatabaseKind): () => Promise<[Database, Database]> {
  let pair: [Database, Database];
  beforeAll(async () => {
    const url = kind === "postgres" ? await newPostgresUrl() : null;
    const first = await (url ? openDatabase({ url }) : openTestDatabase());
    pair = [first, url ? await openDatabase({ url }) : first];
  });
  afterAll(() => Promise.all(pair.map((database) => database.close())));
  return async () => {
    await pair[0].prisma.$executeRaw`
      TRUNCATE shared_search, search_record, authorisation, buying_switch,
        sandbox.booking, sandbox.attempt, sandbox.fault, sandbox.fare`;
    return pair;
  };
}

export function portsOn(database: Database, nowMs: () => number) {
  const storage = { searches: sharedSearches(database), ledger: searchLedger(database) };
  return { ...storage, nowMs, newId: randomUUID, log: recordingLog() } satisfies MeterPorts;
}

export const onDay = (day: number): FlightQuery => flightQuery(`ORD SFO 2027-03-${10 + day}`);
export const by = (tripId: string) => ({ tripId });

/** A promise that the test settles. */
export function latch() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

const DONE: WriteOutcome = {
  kind: "done",
  order: {
    id: "order",
    status: "confirmed",
    confirmation: "K7QX2M",
    tickets: [],
    total: { amountMinorUnits: 300_00, currency: "USD" },
    charged: { amountMinorUnits: 300_00, currency: "USD" },
    freeUndoUntilMs: null,
  },
};

function offerOn(date: string, token: string, expiresAtMs: number): FlightOffer {
  const at = (airport: string, time: string) => ({
    airport,
    localTime: `${date}T${time}`,
    timeZone: "UTC",
  });
  const segment = {
    airline: "ZZ",
    airlineName: "Acme Air",
    flightNumber: "1",
    departs: at("ORD", "08:00"),
    arrives: at("SFO", "12:00"),
    durationMinutes: 240,
    cabin: "economy" as const,
  };
  return {
    kind: "flight",
    supplier: "acme",
    token,
    total: { amountMinorUnits: 300_00, currency: "USD" },
    refund: { kind: "none" },
    expiresAtMs,
    slices: [{ segments: [segment], durationMinutes: 240 }],
    fareBrand: null,
    bags: null,
    holdable: true,
    voidable: false,
    co2Kg: null,
  };
}

/** A supplier called acme, whose every call is a spy, behind the meters of two replicas. */
export function acmeOn(
  databases: Database[],
  env: Record<string, string> = {},
  oneOrderASearch = false,
) {
  let clockMs = FIRST_OF_MARCH_MS;
  const nowMs = () => clockMs;
  // Tokens must survive storage byte for byte, whatever is in them.
  const found = async ({ slices }: FlightQuery) => ({
    kind: "answered" as const,
    value: [offerOn(slices[0]!.date, `${randomUUID()}\0\ud800`, clockMs + 20 * MINUTE_MS)],
  });
  const acme = {
    name: "acme",
    capabilities: {
      real: true,
      hold: true,
      void: false,
      lookUp: "finds_only",
      safeResend: false,
      oneOrderASearch,
    },
    search: vi.fn<FlightSupplier["search"]>(found),
    price: vi.fn<FlightSupplier["price"]>(async (offer) => ({
      kind: "answered",
      value: { kind: "available", offer: { ...offer, token: `priced ${offer.token}` } },
    })),
    hold: vi.fn<FlightSupplier["hold"]>(async () => DONE),
    book: vi.fn<FlightSupplier["book"]>(async () => DONE),
    pay: vi.fn<FlightSupplier["pay"]>(async () => DONE),
    cancel: vi.fn<FlightSupplier["cancel"]>(async () => DONE),
    read: vi.fn<FlightSupplier["read"]>(async () => ({ kind: "answered", value: null })),
    lookUp: vi.fn<FlightSupplier["lookUp"]>(async () => ({ kind: "absent" })),
  } satisfies FlightSupplier;
  const suppliers = { flights: [acme], hotels: [] };
  const settings = readSpendSettings(env, suppliers);
  const ports = databases.map((database) => portsOn(database, nowMs));
  const [here, there] = ports.map((it) => metered(suppliers, settings, it).flights[0]!);
  const { prisma } = databases[0]!;
  return {
    acme,
    here: here!,
    there: there!,
    ports: ports[0]!,
    prisma,
    nowMs,
    skip: (ms: number) => void (clockMs += ms),
    recorded: async (tripId: string) =>
      (await prisma.searchRecord.findMany({ where: { tripId }, orderBy: { seq: "asc" } })).map(
        ({ outcome, microUsd }) => `${outcome} ${microUsd}`,
      ),
    /** The next search waits at the supplier until it is let go. */
    stallSearch() {
      const [arrival, departure] = [latch(), latch()];
      acme.search.mockImplementationOnce(async (query) => {
        arrival.open();
        await departure.opened;
        return found(query);
      });
      return { arrived: arrival.opened, letGo: departure.open };
    },
  };
}
