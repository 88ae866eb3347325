// A receiver that is slow, down or gone, and what an admin can do about it.
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { erasePerson } from "../../src/admin/privacy/erasure.js";
import { discard, listFailures, resend } from "../../src/admin/webhooks/operations.js";
import { watchWebhooks } from "../../src/app/background/webhook-watch.js";
import type { Overview } from "../../src/console/overview.js";
import { sendWebhooks } from "../../src/delivery/webhooks/send.js";
import { save } from "../../src/store/db/atomic-write.js";
import { addEvents } from "../../src/store/messages/webhook-events.js";
import { applyRetention } from "../../src/store/trips/retention.js";
import { signIn } from "../console/visitor.js";
import { DATABASE_KINDS } from "../support/database.js";
import { book, last } from "../support/journeys.js";
import { HOUR, useOffice } from "../support/office.js";
import { ANSWER_BODY, PATH_SECRET, useReceiver } from "./receiver.js";

const TOKEN = "a-token-for-metrics";
const PATIENCE = { timeout: Number(process.env.WAYLEAVE_TEST_PATIENCE_MS ?? 60_000) };

describe.each(DATABASE_KINDS)("on the %s database", (database) => {
  const receiver = useReceiver();
  const office = useOffice({
    database,
    env: () => ({ ...receiver.env(), WAYLEAVE_METRICS_TOKEN: TOKEN }),
  });
  const failures = async () => (await office.settled(), listFailures(office.engine, {}));

  afterEach(async () => {
    await office.settled();
    await office.engine.db.webhookEvent.deleteMany();
    await resend(office.engine, { all: true });
  });

  /** As if that many trips had been booked. */
  async function backlog(events: number) {
    const rows = Array.from({ length: events }, (_, n) => ({
      id: `msg_${n}`,
      type: "trip.booked" as const,
      tripId: null,
      data: { n },
    }));
    await save(office.engine.db, { writes: addEvents(rows, office.nowMs()) });
    await resend(office.engine, { all: true });
    await office.settled();
  }

  test("a receiver that does not answer delays no booking, and gets one request at a time", async () => {
    const [ana, ben] = [await office.hire("Ana Silva"), await office.hire("Ben Okafor")];
    let release = () => {};
    const held = new Promise<number>((resolve) => (release = () => resolve(204)));
    const { webhooks } = office.engine;
    office.engine.webhooks = { ...webhooks!, timeoutMs: HOUR };
    onTestFinished(() => void (office.engine.webhooks = webhooks));
    receiver.answer = () => held;

    try {
      for (const person of [ana, ben]) {
        await book(person);
        await person.waitFor(/Your trip is booked/);
      }
      await vi.waitFor(() => expect(receiver.requests).toHaveLength(1), PATIENCE);
      // Another replica's worker
      await sendWebhooks({ ...office.engine, webhooks: webhooks! }, office.engine.newId());
      expect(receiver.requests).toHaveLength(1);
    } finally {
      release();
    }
    await office.settled();

    const ofOneTrip = ["transaction.recorded", "trip.booked"];
    expect(receiver.types()).toEqual([...ofOneTrip, ...ofOneTrip]);
  });

  test("events outlast an outage under the same ids, while admins are told of it", async () => {
    const ana = await office.hire("Ana Silva");
    receiver.answer = () => 500;
    await book(ana);
    await office.skip(2 * HOUR);

    expect((await failures()).failures).toMatchObject([
      { type: "transaction.recorded", state: "retrying" },
      { name: "Trip booked", why: "The receiver had a fault of its own (HTTP 500)." },
    ]);
    const { webhooks } = await (await signIn(office)).get<Overview>("/overview");
    expect(webhooks?.found).toContain("2 webhook events have not been delivered");
    await watchWebhooks(office.engine);
    await office.settled();
    expect(last(office.admin).text).toContain("2 webhook events have not been delivered");
    const headers = { authorization: `Bearer ${TOKEN}` };
    expect(await (await fetch(`${office.url}/metrics`, { headers })).text()).toContain(
      'wayleave_webhook_events{state="retrying"} 2',
    );
    const { db } = office.engine;
    const stored = await db.$queryRaw`SELECT row::text FROM webhook_event AS row`;
    expect(JSON.stringify(stored)).not.toMatch(/Ana|example\.com/);
    const kept = (await office.dump()) + JSON.stringify(office.log.lines);
    for (const hidden of [PATH_SECRET, receiver.secret, ANSWER_BODY])
      expect(kept).not.toContain(hidden);

    receiver.answer = () => 204;
    await office.skip(25 * HOUR);

    expect(receiver.types().toSorted()).toEqual(["transaction.recorded", "trip.booked"]);
    expect(new Set(receiver.requests.map(({ id, body }) => id + body)).size).toBe(2);
    expect(await failures()).toMatchObject({ failures: [], problem: null });
  });

  test("an event that is always refused holds up no other, is given up on, and can be resent", async () => {
    receiver.answer = ({ data }) => (data.n === 0 ? 400 : 204);
    await backlog(3);
    expect(receiver.taken()).toHaveLength(2);

    for (let tries = 0; tries < 13; tries++) await office.skip(30 * HOUR);
    expect((await failures()).failures).toMatchObject([
      { id: "msg_0", state: "given_up", attempts: 13, nextAttemptAt: null },
    ]);

    await resend(office.engine, { id: "msg_0" });
    expect((await failures()).failures).toMatchObject([{ state: "retrying" }]);
    receiver.answer = () => 204;
    await office.skip(HOUR);
    expect(receiver.taken().at(-1)!.id).toBe("msg_0");
    await expect(resend(office.engine, { id: "msg_0" })).rejects.toThrow(/no undelivered event/);
    await expect(discard(office.engine, { id: "msg_0" })).rejects.toThrow(/no undelivered event/);
  });

  test("a backlog waits as long as the receiver asks, with one job, and then all goes", async () => {
    receiver.answer = () => ({ status: 429, headers: { "retry-after": "7200" } });
    await backlog(20);
    await office.skip(HOUR);
    await watchWebhooks(office.engine);
    expect(await failures()).toMatchObject({ waiting: 19, retrying: 1 });
    expect(receiver.requests).toHaveLength(1);
    expect(
      await office.engine.db.$queryRaw`
        SELECT id::text FROM pgboss.job WHERE name = 'webhook' AND state = 'created'`,
    ).toHaveLength(1);

    receiver.answer = () => 204;
    await office.skip(2 * HOUR);

    expect(receiver.taken()).toHaveLength(20);
  });

  test("410 stops all sending and loses nothing, until an admin resends or the address changes", async () => {
    receiver.answer = () => 410;
    await backlog(2);
    await office.skip(48 * HOUR);
    expect(await failures()).toMatchObject({ sending: "stopped", failures: [{ state: "held" }] });
    expect(receiver.requests).toHaveLength(1);

    await resend(office.engine, { all: true });
    await office.settled();
    expect(receiver.requests).toHaveLength(2);

    const { webhooks } = office.engine;
    office.engine.webhooks = { ...webhooks!, url: `${receiver.url}/new` };
    onTestFinished(() => void (office.engine.webhooks = webhooks));
    receiver.answer = () => 204;
    await watchWebhooks(office.engine);
    await office.skip(HOUR);
    expect(receiver.taken()).toHaveLength(2);
  });

  test("someone who is erased meanwhile is not named, and retention clears what never went", async () => {
    const ana = await office.hire("Ana Silva");
    receiver.answer = () => 410;
    await book(ana);
    await ana.click(/^Cancel booking/);
    await ana.click(/^Confirm cancellation/);
    await office.settled();
    expect(await erasePerson(office.engine, ana.email)).toMatchObject({ kind: "erased" });

    receiver.answer = ({ type }) => (type === "trip.cancelled" ? 410 : 204);
    await resend(office.engine, { all: true });
    await office.settled();

    expect(receiver.taken().map(({ data }) => data.traveller)).toEqual([null, null, null]);
    expect(
      receiver
        .taken()
        .map(({ body }) => body)
        .join(),
    ).not.toMatch(/Ana|@/);
    await applyRetention(office.engine, office.nowMs() - HOUR);
    expect((await failures()).failures).toHaveLength(1);
    await applyRetention(office.engine, office.nowMs() + HOUR);
    expect((await failures()).failures).toEqual([]);
  });

  test("with no address set, a trip stores no event", async () => {
    const ana = await office.hire("Ana Silva");
    const { webhooks } = office.engine;
    office.engine.webhooks = null;
    onTestFinished(() => void (office.engine.webhooks = webhooks));

    await book(ana);

    expect(await failures()).toMatchObject({ sending: "off", waiting: 0, retrying: 0 });
    expect(receiver.requests).toEqual([]);
    await expect(resend(office.engine, { all: true })).rejects.toThrow(/Webhooks are off/);
    office.engine.webhooks = webhooks;
  });
});
