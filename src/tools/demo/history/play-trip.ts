// Plays one planned trip through the inbox, by typing and pressing buttons as a person would.
import { randomUUID } from "node:crypto";
import { buttonsOf } from "../../../messages/fitting.js";
import type { Inbox } from "../../../delivery/channel.js";
import type { Identity } from "../../../people/account.js";
import { disrupt } from "../../../suppliers/sandbox/disruptions.js";
import { armFault, clearFaults } from "../../../suppliers/sandbox/faults.js";
import type { Ledger } from "../../../suppliers/sandbox/ledger.js";
import { HOUR_MS, MINUTE_MS } from "../../../travel/dates.js";
import type { SimulatedPast } from "./simulated-past.js";
import type { TripPlan, Complication } from "./trip-plans.js";

export type Harness = { past: SimulatedPast; inbox: Inbox; ledger: Ledger };

const READING_MS = 40_000;
const EXCEPTIONS: Complication[] = ["approved", "price-rise", "declined", "unanswered"];

class ChatUser {
  private readonly sender: Identity;

  constructor(
    private readonly harness: Harness,
    email: string,
  ) {
    const sender = harness.past.people.find(({ emails }) => emails.includes(email));
    if (!sender) throw new Error("A plan names somebody who is not in the demo's company.");
    this.sender = sender;
  }

  async say(text: string): Promise<void> {
    await this.harness.inbox.message({ key: randomUUID(), sender: this.sender, text });
    await this.harness.past.pass(READING_MS);
  }

  /** Does nothing without such a button: what the sandbox offers depends on the date. */
  async press(label: RegExp, values: Record<string, string> = {}, liked = /^/): Promise<void> {
    const { sender } = this;
    const { past, inbox } = this.harness;
    const blocks = past.seenBy(sender).flatMap((view) => view.blocks);
    const button = [...blocks.filter((block) => liked.test(JSON.stringify(block))), ...blocks]
      .flatMap(buttonsOf)
      .find((one) => label.test(one.label));
    if (!button) return;
    const click = (action: string, filled: Record<string, string> | null) =>
      inbox.click({ key: randomUUID(), sender, action, values: filled });
    const answer = await click(button.action, null);
    if (answer.kind === "form") {
      const initial = answer.form.fields.flatMap((field): [string, string][] =>
        field.initial ? [[field.name, field.initial]] : [],
      );
      await click(answer.action, { ...Object.fromEntries(initial), ...values });
    }
    await past.pass(READING_MS);
  }
}

export async function playTrip(harness: Harness, plan: TripPlan): Promise<void> {
  const { who, to, leaves, returns, complication, reason } = plan;
  const { past, ledger } = harness;
  const traveller = new ChatUser(harness, who.email);
  past.clearChat();
  if (complication === "self-reported") {
    await traveller.say("record a booking");
    const stay = { to, depart: leaves, back: returns, hotel: "Congress Hotel", total: "840" };
    await traveller.press(/^Record a hotel/, stay);
    return traveller.press(/^Confirm/, { reason });
  }

  // Southwest gives credit instead of a refund.
  const airline = complication === "cancelled" ? ", on Southwest" : "";
  const hotel = plan.withHotel ? "with a hotel" : "no hotel";
  await traveller.say(`${who.home} to ${to} on ${leaves}, back ${returns}, ${hotel}${airline}`);
  if (EXCEPTIONS.includes(complication)) await traveller.press(/^Request an exception/);
  const liked = airline ? /Southwest.*Standard Economy.*Non-refundable/ : undefined;
  await traveller.press(/^(Book|Request approval)/, {}, liked);
  // The first Book takes the hotel too, when one is offered with the flight.
  if (plan.withHotel) await traveller.press(/^(Book|Request approval)/);
  if (complication === "late-order") await armFault(ledger, { fault: complication });
  await traveller.press(/^Confirm/, { reason });

  if (complication !== "unanswered") await decide(harness, plan, traveller);
  if (complication === "late-order") await past.pass(10 * MINUTE_MS);
  if (complication === "disrupted") {
    const order = (await ledger.orders()).findLast(({ status }) => status === "confirmed");
    if (order) {
      const delay = { confirmation: order.confirmation, kind: "delay", minutes: 240 } as const;
      await disrupt(ledger, delay, past.nowMs);
    }
  }
  if (complication === "cancelled" || complication === "failed-undo") {
    await past.pass(complication === "cancelled" ? 30 * HOUR_MS : 2 * HOUR_MS);
    if (complication === "failed-undo")
      await armFault(ledger, { fault: complication, on: ["flight.cancel"] });
    await traveller.press(/^Cancel booking/);
    await traveller.press(/^Confirm cancellation/);
  }
  await clearFaults(ledger, {});
}

async function decide(harness: Harness, plan: TripPlan, traveller: ChatUser): Promise<void> {
  const { who, complication, thinksMs } = plan;
  const manager = new ChatUser(harness, who.manager);
  if (EXCEPTIONS.includes(complication)) await harness.past.pass(thinksMs);
  if (complication === "declined")
    return manager.press(/^Decline/, { comment: "Please take the morning flight in economy" });
  if (complication === "price-rise") {
    await armFault(harness.ledger, { fault: complication, on: ["flight.price", "flight.pay"] });
    await manager.press(/^Approve$/);
    await traveller.press(/^Confirm/);
  }
  await manager.press(/^Approve$/);
}
