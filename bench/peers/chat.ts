// Chat for Wayleave and the peers that do the same work: a platform that takes each message at
// once, and a traveller and a manager who press the buttons that they are shown.
import { randomUUID } from "node:crypto";
import type { ChatPlatform, Inbox } from "../../src/delivery/channel.js";
import type { Block, View } from "../../src/messages/view.js";
import type { Address, Identity } from "../../src/people/account.js";
import { ledger } from "./ledger.js";
import { dateOf } from "./suppliers.js";

export type Typed = Parameters<Inbox["message"]>[0];
export type Click = Parameters<Inbox["click"]>[0];
type Listener = { message(typed: Typed): Promise<unknown>; click(click: Click): Promise<unknown> };

/** By person: the messages that they can see, and what to call when one changes. */
const screens = new Map<unknown, { views: Map<unknown, View>; changed(): void }>();
let posted = 0;

const identityOf = (userId: string): Identity => ({
  platform: "slack",
  userId,
  address: { user: userId },
  locale: "en-US",
  timeZone: "America/Chicago",
  emails: [`${userId}@example.com`],
  name: "Sample Person",
  standing: "member",
});
const ok = async <Value>(value: Value) => ({ kind: "ok" as const, value });

/** As over a network, the person sees it on a later turn of the event loop. */
function show(message: Address, view: View) {
  ledger.messages++;
  setImmediate(() => {
    const screen = screens.get(message.user);
    screen?.views.set(message.id, view);
    screen?.changed();
  });
  return ok({ message, payload: view });
}

export const platform = {
  name: "slack",
  identify: ({ userId }) => ok(identityOf(userId)),
  findByEmail: (email) => ok(identityOf(email.replace(/@.*/, ""))),
  post: (to, view) => show({ id: String(++posted), ...(to.kind === "person" && to.address) }, view),
  update: show,
} satisfies ChatPlatform;

/** The first message with a block that `find` finds something in. */
function waitFor<Found>(userId: string, find: (block: Block) => Found | undefined) {
  const screen = screens.get(userId)!;
  return new Promise<{ found: Found; on: Address }>((resolve) => {
    screen.changed = () => {
      for (const [id, { blocks }] of screen.views) {
        const found = blocks.map(find).find(Boolean);
        if (found) return resolve({ found, on: { id: String(id), user: userId } });
      }
    };
    screen.changed();
  });
}

async function clickOn(userId: string, label: string): Promise<Omit<Click, "key">> {
  const { found, on } = await waitFor(userId, (block) =>
    ("buttons" in block ? block.buttons : "button" in block ? [block.button] : [])
      .flatMap((button) => (button && "action" in button ? [button] : []))
      .find((button) => button.label.startsWith(label)),
  );
  return { sender: identityOf(userId), action: found.action, values: null, on };
}

/** A typed request, three clicks, and the manager's approval. It ends when the traveller sees the ticket. */
export async function travel(inbox: Listener, number: number, clicks: number): Promise<void> {
  const [traveller, manager] = [`traveller${number}`, `manager${number}`];
  for (const person of [traveller, manager])
    screens.set(person, { views: new Map(), changed() {} });
  const press = (click: Omit<Click, "key">) => inbox.click({ ...click, key: randomUUID() });

  const [out, until] = [dateOf(number), dateOf(number, 2)];
  const text = `ORD to SFO on ${out} one way, hotel from ${out} to ${until}`;
  await inbox.message({ key: randomUUID(), sender: identityOf(traveller), text });
  await press(await clickOn(traveller, "Request approval"));
  await press(await clickOn(traveller, "Book"));
  await press({ ...(await clickOn(traveller, "Confirm")), values: { reason: "A customer" } });
  const approve = await clickOn(manager, "Approve");
  await Promise.all(Array.from({ length: clicks }, () => press(approve)));
  await waitFor(traveller, (block) =>
    block.kind === "facts"
      ? block.facts.find(({ label }) => label.startsWith("Flight confirmation"))
      : undefined,
  );
  for (const person of [traveller, manager]) screens.delete(person);
}
