// Plays one story through the inbox, by typing and by pressing the buttons that the desk drew.
import { randomUUID } from "node:crypto";
import { buttonsOf } from "../../../messages/fitting.js";
import type { Inbox } from "../../../delivery/channel.js";
import type { Identity } from "../../../people/account.js";
import { disrupt } from "../../../suppliers/sandbox/disruptions.js";
import { armFault, clearFaults } from "../../../suppliers/sandbox/faults.js";
import type { Ledger } from "../../../suppliers/sandbox/ledger.js";
import { HOUR_MS, MINUTE_MS } from "../../../travel/dates.js";
import type { Past } from "./past.js";
import type { TripViewData, Twist } from "./plot.js";

export type Scene = { past: Past; inbox: Inbox; ledger: Ledger };

const READING_MS = 40_000;
const EXCEPTIONS: Twist[] = ["approved", "price-rise", "declined", "unanswered"];

class Actor {
  private readonly sender: Identity;

  constructor(
    private readonly scene: Scene,
    email: string,
  ) {
    const sender = scene.past.people.find(({ emails }) => emails.includes(email));
    if (!sender) throw new Error("A story names somebody who is not in the demo's company.");
    this.sender = sender;
  }

  async say(text: string): Promise<void> {
    await this.scene.inbox.message({ key: randomUUID(), sender: this.sender, text });
    await this.scene.past.pass(READING_MS);
  }

  /** Does nothing without such a button: what the sandbox offers depends on the date. */
  async press(label: RegExp, values: Record<string, string> = {}, liked = /^/): Promise<void> {
    const { sender } = this;
    const { past, inbox } = this.scene;
    const blocks = past.seenBy(sender).flatMap((view) => view.blocks);
    const button = [...blocks.filter((block) => liked.test(JSON.stringify(block))), ...blocks]
      .flatMap(buttonsOf)
      .find((one) => label.test(one.label));
    if (!button) return;
    const answer = await inbox.click({
      key: randomUUID(),
      sender,
      action: button.action,
      values: null,
    });
    if (answer.kind === "form") {
      const initial = answer.form.fields.flatMap((field): [string, string][] =>
        field.initial ? [[field.name, field.initial]] : [],
      );
      const filled = { ...Object.fromEntries(initial), ...values };
      await inbox.click({ key: randomUUID(), sender, action: answer.action, values: filled });
    }
    await past.pass(READING_MS);
  }
}

export async function play(scene: Scene, story: TripViewData): Promise<void> {
  const { who, to, leaves, returns, twist, reason } = story;
  const { past, ledger } = scene;
  const traveller = new Actor(scene, who.email);
  past.clearChat();
  if (twist === "self-reported") {
    await traveller.say("record a booking");
    const stay = { to, depart: leaves, back: returns, hotel: "Congress Hotel", total: "840" };
    await traveller.press(/^Record a hotel/, stay);
    return traveller.press(/^Confirm/, { reason });
  }

  // Southwest gives credit instead of a refund.
  const airline = twist === "cancelled" ? ", on Southwest" : "";
  const hotel = story.withHotel ? "with a hotel" : "no hotel";
  await traveller.say(`${who.home} to ${to} on ${leaves}, back ${returns}, ${hotel}${airline}`);
  if (EXCEPTIONS.includes(twist)) await traveller.press(/^Request an exception/);
  const liked = airline ? /Southwest.*Standard Economy.*Non-refundable/ : undefined;
  await traveller.press(/^(Book|Request approval)/, {}, liked);
  if (story.withHotel) await traveller.press(/^(Book|Request approval)/);
  if (twist === "late-order") await armFault(ledger, { fault: twist });
  await traveller.press(/^Confirm/, { reason });

  if (twist !== "unanswered") await decide(scene, story, traveller);
  if (twist === "late-order") await past.pass(10 * MINUTE_MS);
  if (twist === "disrupted") {
    const order = (await ledger.orders()).findLast(({ status }) => status === "confirmed");
    if (order) {
      const delay = { confirmation: order.confirmation, kind: "delay", minutes: 240 } as const;
      await disrupt(ledger, delay, past.nowMs);
    }
  }
  if (twist === "cancelled" || twist === "failed-undo") {
    await past.pass(twist === "cancelled" ? 30 * HOUR_MS : 2 * HOUR_MS);
    if (twist === "failed-undo") await armFault(ledger, { fault: twist, on: ["flight.cancel"] });
    await traveller.press(/^Cancel booking/);
    await traveller.press(/^Confirm cancellation/);
  }
  await clearFaults(ledger, {});
}

async function decide(scene: Scene, story: TripViewData, traveller: Actor): Promise<void> {
  const { who, twist, thinksMs } = story;
  const manager = new Actor(scene, who.manager);
  if (EXCEPTIONS.includes(twist)) await scene.past.pass(thinksMs);
  if (twist === "declined")
    return manager.press(/^Decline/, { comment: "Please take the morning flight in economy" });
  if (twist === "price-rise") {
    await armFault(scene.ledger, { fault: twist, on: ["flight.price", "flight.pay"] });
    await manager.press(/^Approve$/);
    await traveller.press(/^Confirm/);
  }
  await manager.press(/^Approve$/);
}
