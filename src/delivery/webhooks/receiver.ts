// How the receiver has been answering, which every replica shares.
import { z } from "zod";
import { openKeyValueStore } from "../../store/key-value.js";
import type { Stores } from "../../store/unit-of-work/unit-of-work.js";
import type { Endpoint } from "./request.js";
import {
  freshStart,
  OUTAGE_AFTER,
  OUTAGE_CODES,
  receiverSchema,
  type Receiver,
} from "./retries.js";

export type ReceiverPorts = Pick<Stores, "db" | "cipher" | "nowMs"> & { webhooks: Endpoint };

const storedSchema = z.object({ address: z.number(), receiver: receiverSchema });

/** What was learned of another address does not count. */
export async function loadReceiver({ db, cipher, webhooks }: ReceiverPorts): Promise<Receiver> {
  const { data } = storedSchema.safeParse(await openKeyValueStore(db, "webhooks").get("receiver"));
  return data?.address === cipher.fingerprint(webhooks.url) ? data.receiver : freshStart(null);
}

export function saveReceiver(
  { db, cipher, webhooks }: ReceiverPorts,
  receiver: Receiver,
): Promise<void> {
  const address = cipher.fingerprint(webhooks.url);
  return openKeyValueStore(db, "webhooks").set("receiver", { address, receiver });
}

/** If that ends an outage, the events that it put off need not wait out their hours. */
export async function noteDelivery(ports: ReceiverPorts, before: Receiver): Promise<void> {
  const now = new Date(ports.nowMs());
  if (before.isGone || before.failuresInARow >= OUTAGE_AFTER) {
    const where = { dueAt: { gt: now }, failure: { in: OUTAGE_CODES } };
    await ports.db.webhookEvent.updateMany({ where, data: { dueAt: now } });
  }
  await saveReceiver(ports, freshStart(now.getTime()));
}
