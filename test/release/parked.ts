// One trip for each way of waiting: how a release parks it, and how any later one must finish it.
import { settleTrip } from "../../src/admin/trips/settle-trip.js";
import {
  ask,
  book,
  choose,
  chooseException,
  FLIGHT,
  FLIGHT_AND_HOTEL,
  REASON,
  requestException,
} from "../support/journeys.js";
import { ADMIN, HOUR } from "../support/office.js";
import type { StandIns } from "../support/stand-ins.js";
import { cancel, pickAndConfirm, ticketed, type Cast, type Parked } from "./parking.js";
import { PARKED_FEATURES, RESTORED } from "./parked-features.js";

export const AGENT = { email: "gil@example.com", name: "Gil Agent" };

export const settingsFor = (chat: StandIns): Record<string, string> => ({
  ...chat.slack.deskEnv(),
  WAYLEAVE_FLIGHTS: "sandbox,agency",
  WAYLEAVE_RAIL: "sandbox",
  WAYLEAVE_CARS: "sandbox",
  WAYLEAVE_AGENTS: AGENT.email,
});

const QUOTE = { flights0: "UA1803 11:15 13:45", cabin: "Economy", total: "412.50" };
const PURCHASE = { amount: "412.50", locator: "ABC123" };

/** The agent answers this trip's card in the desk's channel. */
async function answer({ office, ana }: Cast, card: string, values: Record<string, string>) {
  const { id } = await office.tripOf(ana);
  const on = await office.chat.slack.waitForDesk(new RegExp(`${card}[^]*${id}`));
  await office.chat.slack
    .person(AGENT.email)
    .click(/Add a quote|Record the result/, { on, values });
}

async function askDesk({ ana }: Cast) {
  const on = await ask(ana, "ORD to SFO March 10, no hotel");
  await ana.click(/Ask the travel desk/, { on });
  await ana.waitFor(/asked the travel desk for quotes/);
}

async function orderThroughDesk(cast: Cast) {
  await answer(cast, "Quotes wanted", QUOTE);
  await cast.ana.click(/^Book/, { on: await cast.ana.waitFor(/412.50/), near: "412.50" });
  await cast.ana.click(/^Confirm/);
}

/** In the order in which they are parked: those that need time to pass come first. */
export const PARKED: Record<string, Parked> = {
  // While it is the only trip, since a restore pauses them all.
  "a restored trip that could not be compared": RESTORED,
  "an approval that nobody answered": {
    state: "expired",
    async park({ office, ana }) {
      await requestException(ana);
      await office.skip(25 * HOUR);
    },
    finish: pickAndConfirm,
    ends: "booked",
    ledger: ["flight cancelled", "flight confirmed"],
  },
  "a purchase that the supplier could not account for": {
    state: "needsAttention",
    async park({ office, ana }) {
      const on = await choose(ana);
      await office.sandboxFails("lost-reply");
      await office.sandboxFails("inconclusive", { untilCleared: true });
      await ana.click(/^Confirm/, { on });
      for (let lookUps = 0; lookUps < 10; lookUps++) await office.skip(HOUR / 30);
    },
    finish: async ({ office, ana }) =>
      settleTrip(office.engine, (await office.tripOf(ana)).id, ADMIN, { how: "check" }),
    ...ticketed,
  },
  "a question about the route": {
    state: "drafting",
    park: ({ ana }) => ask(ana, "to SFO March 10 to 12, no hotel", /leaving from/),
    finish: (cast) => cast.ana.say("ORD").then(() => pickAndConfirm(cast)),
    ...ticketed,
  },
  "a list of flights": {
    state: "choosing",
    traveller: { on: "teams" },
    park: ({ ana }) => ask(ana, FLIGHT),
    finish: pickAndConfirm,
    ...ticketed,
  },
  "a form for personal details": {
    state: "reviewing.details",
    traveller: { withoutDetails: true },
    park: async ({ ana }) => ana.click(/^Book/, { on: await ask(ana, FLIGHT), leaveOpen: true }),
    async finish({ ana }) {
      const values = { birthDate: "1990-07-23", gender: "Female", phone: "+1 415 555 0177" };
      await ana.click(/details/, { values });
      await ana.click(/^Confirm \d/);
    },
    ...ticketed,
  },
  "a request for a reason": {
    state: "reviewing.reason",
    park: ({ ana }) => chooseException(ana),
    async finish({ ana, max }) {
      await ana.click(/^Confirm/, { values: { reason: REASON } });
      await max.click(/^Approve$/);
    },
    ...ticketed,
  },
  "terms to confirm": {
    state: "reviewing.terms",
    park: ({ ana }) => choose(ana),
    finish: ({ ana }) => ana.click(/^Confirm/),
    ...ticketed,
  },
  "an approval that will be given": {
    state: "awaitingApproval",
    park: ({ ana }) => requestException(ana, FLIGHT_AND_HOTEL),
    finish: ({ max }) => max.click(/^Approve$/),
    ends: "booked",
    ledger: ["flight confirmed", "hotel confirmed"],
  },
  "an approval that only its timer will end": {
    state: "awaitingApproval",
    park: ({ ana }) => requestException(ana),
    ends: "expired",
    ledger: ["flight cancelled"],
  },
  "a refusal": {
    state: "declined",
    async park({ ana, max }) {
      await requestException(ana);
      await max.click(/^Decline/, { values: { comment: "Economy, please" } });
    },
    finish: pickAndConfirm,
    ends: "booked",
    ledger: ["flight cancelled", "flight confirmed"],
  },
  "a purchase that the company's account could not pay": {
    state: "notBooked",
    async park({ office, ana }) {
      await office.sandboxFails("empty-balance");
      await book(ana);
    },
    finish: ({ ana }) => ana.click(/^Confirm and try again/),
    ...ticketed,
  },
  "a booking": {
    state: "booked",
    park: ({ ana }) => book(ana),
    finish: cancel,
    ends: "cancelled",
    ledger: ["flight cancelled"],
  },
  "a refund to accept": {
    state: "cancelling.terms",
    park: ({ ana }) => book(ana).then(() => ana.click(/^Cancel booking/)),
    finish: ({ ana }) => ana.click(/^Confirm cancellation/),
    ends: "cancelled",
    ledger: ["flight cancelled"],
  },
  "an agent's quote": {
    state: "withDesk",
    park: askDesk,
    finish: (cast) => orderThroughDesk(cast).then(() => answer(cast, "Please buy", PURCHASE)),
    ends: "booked",
    ledger: [],
  },
  "an agent's purchase": {
    state: "booking",
    park: (cast) => askDesk(cast).then(() => orderThroughDesk(cast)),
    finish: (cast) => answer(cast, "Please buy", PURCHASE),
    ends: "booked",
    ledger: [],
  },
  "an agent's cancellation": {
    state: "undoing",
    async park(cast) {
      await askDesk(cast);
      await orderThroughDesk(cast);
      await answer(cast, "Please buy", PURCHASE);
      await cancel(cast);
    },
    finish: (cast) => answer(cast, "Please cancel", { amount: "300" }),
    ends: "cancelled",
    ledger: [],
  },
  ...PARKED_FEATURES,
  "a reservation's ticket": {
    state: "awaitingTicket",
    async park({ office, ana }) {
      // The sandbox tickets at once. Until the database is stored, it is made to keep that quiet.
      const real = office.engine.suppliers.flights[0]!;
      const reserved = {
        status: "reserved" as const,
        tickets: [],
        deadlineMs: office.nowMs() + 48 * HOUR,
      };
      const quiet: typeof real = {
        ...real,
        async book(...given) {
          const outcome = await real.book(...given);
          return outcome.kind === "done"
            ? { ...outcome, order: { ...outcome.order, ...reserved } }
            : outcome;
        },
        async read(id) {
          const read = await real.read(id);
          return read.kind === "answered" && read.value
            ? { ...read, value: { ...read.value, ...reserved } }
            : read;
        },
      };
      office.engine.suppliers = { ...office.engine.suppliers, flights: [quiet] };
      await book(ana);
    },
    ...ticketed,
  },
};
