// Wayleave's real desk, from dist/: its reader, policy, machine, cards, audit chain and thread.
import { randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { readServeSettings } from "../../dist/app/settings/serve.js";
import { openEngine } from "../../dist/app/wiring.js";
import { openCourier } from "../../dist/delivery/senders/dispatch.js";
import { openInbox } from "../../dist/conversation/inbox.js";
import { startWorkers } from "../../dist/engine/workers.js";
import { readRoster } from "../../dist/people/import/roster.js";
import { compileChecked } from "../../dist/policy/compile/compile.js";
import { openCipher } from "../../dist/store/db/cipher.js";
import { openDatabase } from "../../dist/store/db/database.js";
import { importRoster } from "../../dist/store/people/directory.js";
import { openQueue } from "../../dist/store/queue/queue.js";
import { openChat } from "./wayleave-chat.mjs";
import * as supplier from "./suppliers.mjs";

// No hold while the manager thinks, so that the steps come in the same order as the peers'.
const POLICY = `name: Benchmark
currency: USD
approval: { approvers: manager, while_waiting: wait }
rules:
  fare: { max_per_segment: ${supplier.FARE_CAP_USD} }
  hotel: { max_per_night: 350 }
`;

const SETTINGS = {
  WAYLEAVE_FLIGHTS: "sandbox",
  WAYLEAVE_HOTELS: "sandbox",
  WAYLEAVE_SEARCH_SHARE_MINUTES: "0",
  // Read, and never called: no adapter is opened.
  SLACK_BOT_TOKEN: "xoxb-unused",
  SLACK_SIGNING_SECRET: "0".repeat(32),
  SLACK_API_URL: "http://127.0.0.1:9/",
  SLACK_AUDIT_CHANNEL: "C0AUDIT000",
};

const answered = async (value) => ({ kind: "answered", value });
const done = async (order) => ({ kind: "done", order });
const seller = {
  name: "sandbox",
  capabilities: { real: false, hold: true, void: true, lookUp: "none", safeResend: false },
  price: (offer) => answered({ kind: "available", offer: supplier.reprice(offer) }),
};
const airline = {
  ...seller,
  search: ({ slices }) => answered(supplier.searchFlights(slices[0].date)),
  hold: (offer, _, { reference }) => done(supplier.hold(reference, offer)),
  pay: (holdId, total) => done(supplier.ticket(holdId, total)),
};
const hotel = {
  ...seller,
  properties: (place) => answered(supplier.hotelsIn(place)),
  search: (query) => answered(supplier.searchRooms(query)),
  book: (offer, _, { reference }) => done(supplier.bookRoom(reference, offer.total)),
};

/** A traveller and a manager for each trip, as in a large company. */
async function hire(context, trips) {
  const rows = Array.from({ length: trips }, (_, number) => [
    `manager${number}@example.com,Sample Manager,,,,`,
    `traveller${number}@example.com,Sample Traveller,manager${number}@example.com,1988-04-17,female,+13125550142`,
  ]);
  const file = ["email,name,manager,date_of_birth,gender,phone", ...rows.flat()].join("\n");
  const { roster } = readRoster(Buffer.from(file), { today: supplier.dateOf(0) });
  await importRoster(context, roster, { dryRun: false, allowMassDeactivation: false });
}

export async function open(url, trips) {
  const log = { info() {}, warn: console.error, error: console.error };
  const database = await openDatabase({ url });
  const queue = await openQueue(database, log);
  const cipher = openCipher(randomBytes(32).toString("hex"));
  const context = { database, queue, cipher, log, nowMs: Date.now };
  await hire(context, trips);

  const settings = readServeSettings(SETTINGS);
  const suppliers = {
    flights: [{ name: "sandbox", open: () => airline }],
    hotels: [{ name: "sandbox", open: () => hotel }],
    agency: [],
  };
  const { engine } = await openEngine(context, { ...settings, suppliers });
  await engine.policies.apply(compileChecked({ yaml: POLICY }), Date.now());
  const chat = openChat();
  const platforms = new Map([["slack", chat.platform]]);
  engine.rosters = platforms;
  startWorkers(
    engine,
    queue,
    openCourier({ ...settings.chat, engine, platforms, deskLanguage: "en" }),
  );
  const inbox = openInbox(engine);

  async function press(userId, { action }, values = null) {
    const sender = chat.identityOf(userId);
    return inbox.click({ key: randomUUID(), sender, action, values });
  }

  return {
    async park(number) {
      const [traveller, manager] = [`traveller${number}`, `manager${number}`];
      const [out, until] = [supplier.dateOf(number), supplier.dateOf(number, 2)];
      const text = `ORD to SFO on ${out} one way, hotel from ${out} to ${until}`;
      await inbox.message({ key: randomUUID(), sender: chat.identityOf(traveller), text });
      await press(traveller, await chat.button(traveller, "Request approval"));
      await press(traveller, await chat.button(traveller, "Book"));
      await press(traveller, await chat.button(traveller, "Confirm"), { reason: "A customer" });
      return { traveller, manager, button: await chat.button(manager, "Approve") };
    },
    async approve({ traveller, manager, button }, clicks) {
      await Promise.all(clicks.map(() => press(manager, button)));
      await chat.fact(traveller, "Flight confirmation");
      chat.forget(traveller, manager);
    },
    /** A round ends only when every card is redrawn and every audit thread is up to date. */
    async settle() {
      const unsent = () => database.prisma.post.findFirst({ where: { doneAt: null } });
      while (await unsent()) await sleep(25);
    },
    close: () => queue.stop().then(() => database.close()),
  };
}
