// Parked trips that use more than a flight and a room: groups, seats, credit, trains and the like.
import { settleTrip } from "../../src/admin/trips/settle-trip.js";
import { compareRestoredTrips } from "../../src/engine/recovery/restored-trips.js";
import { pauseTrips } from "../../src/store/backup/paused-trips.js";
import { changeFor } from "../console/admins-change.js";
import { signIn } from "../console/visitor.js";
import { ask, book, bookOption, choose, FLIGHT, labels, last } from "../support/journeys.js";
import { ADMIN } from "../support/office.js";
import { cancel, pickAndConfirm, ticketed, type Cast, type Parked } from "./parking.js";

const MAY_I_GO = "Can I go from ORD to SFO March 10 to 12, no hotel, about 2,000 dollars?";
const ON_SOUTHWEST = "new trip: ORD to SFO March 10, no hotel, on Southwest";

async function press({ office, ana }: Cast, ...buttons: RegExp[]) {
  for (const label of buttons) {
    await office.settled();
    await ana.click(label);
  }
  await office.settled();
}

/** Takes the first option of each list, and confirms. */
async function bookAll(cast: Cast, request: string) {
  await ask(cast.ana, request);
  await cast.office.settled();
  while (labels(last(cast.ana)).some((label) => label.startsWith("Book")))
    await press(cast, /^Book/);
  await press(cast, /^Confirm/);
}

async function chooseNonRefundable({ ana }: Cast) {
  const list = await ask(ana, ON_SOUTHWEST);
  await bookOption(ana, list, /Standard Economy.*Non-refundable/);
}

async function adminsChange({ office, ana }: Cast) {
  return changeFor(office, await signIn(office), ana);
}

/** The agency cannot list what it sold, so the trip waits for an admin. */
export const RESTORED: Parked = {
  state: "awaitingRestoreCheck",
  async park({ office, ana }) {
    await choose(ana);
    await pauseTrips(office.engine.db);
    await compareRestoredTrips(office.engine);
  },
  async finish(cast) {
    const { office, ana } = cast;
    await settleTrip(office.engine, (await office.tripOf(ana)).id, ADMIN, { how: "release" });
    await press(cast, /^Confirm/);
  },
  ...ticketed,
};

export const PARKED_FEATURES: Record<string, Parked> = {
  "an estimate to send for approval": {
    state: "proposing",
    park: ({ ana }) => ask(ana, MAY_I_GO, /Wayleave's estimate/),
    async finish(cast) {
      await cast.ana.click(/^Confirm asking/);
      await cast.max.click(/^Approve$/);
      await press(cast, /^Book/, /^Confirm/);
    },
    ...ticketed,
  },
  "a trip that was approved before shopping": {
    state: "choosing",
    async park({ office, ana, max }) {
      await ana.click(/^Confirm asking/, { on: await ask(ana, MAY_I_GO, /Wayleave's estimate/) });
      await max.click(/^Approve$/);
      await office.settled();
    },
    finish: pickAndConfirm,
    ...ticketed,
  },
  "a menu of seats and bags": {
    state: "reviewing.seats",
    async park(cast) {
      await choose(cast.ana, `${FLIGHT}, nonstop`);
      await press(cast, /^Seats and bags/);
    },
    async finish(cast) {
      await cast.ana.click(/^Choose seats and bags/, {
        values: { seat0: "-", seat1: "-", bags: "2" },
      });
      await press(cast, /^Confirm/);
    },
    ...ticketed,
  },
  "a ticket that airline credit will pay for": {
    state: "reviewing.terms",
    async park(cast) {
      await chooseNonRefundable(cast);
      await press(cast, /^Confirm/, /^Cancel booking/, /^Confirm cancellation/);
      await chooseNonRefundable(cast);
    },
    finish: (cast) => press(cast, /^Confirm/),
    ends: "booked",
    ledger: ["flight cancelled", "flight confirmed"],
  },
  "a booking with a hotel at each stop": {
    state: "booked",
    traveller: { home: "EDI" },
    park: (cast) =>
      bookAll(cast, "London March 10, then Paris on the 13th, home on the 16th, with hotels"),
    finish: cancel,
    ends: "cancelled",
    ledger: ["flight cancelled", "hotel cancelled", "hotel cancelled"],
  },
  "a booking with trains and a car": {
    state: "booked",
    park: (cast) =>
      bookAll(cast, "train from London to Manchester March 10 to 12, no hotel, with a rental car"),
    finish: cancel,
    ends: "cancelled",
    ledger: ["car cancelled", "rail cancelled", "rail cancelled"],
  },
  "a change that an admin has yet to confirm": {
    state: "reviewing.terms",
    async park(cast) {
      await book(cast.ana);
      const change = await adminsChange(cast);
      await change.toReview();
    },
    finish: async (cast) => (await adminsChange(cast)).press(/^Confirm/),
    told: /is changed. .*a travel admin, made this change/,
    ...ticketed,
  },
  "a group that one person has joined": {
    state: "choosing",
    traveller: { home: "ORD" },
    async park(cast) {
      const words = `Offsite in San Francisco, March 10 to 12, for ${cast.ana.email} and me, no hotel, budget 9,000 USD`;
      await cast.max.say(words);
      await cast.max.click(/^Invite/);
      await press(cast, /^Join/);
    },
    finish: pickAndConfirm,
    ...ticketed,
  },
};
