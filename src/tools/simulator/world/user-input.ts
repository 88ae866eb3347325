// How a person's words and clicks reach the inbox: sometimes twice, and again if unacknowledged.
import { decode } from "../../../messages/actions.js";
import type { ClickAnswer, Inbox } from "../../../delivery/channel.js";
import type { Button, Field, Form, View } from "../../../messages/view.js";
import { addDays, localDateAt } from "../../../travel/dates.js";
import type { Chat } from "./chat.js";
import { TIME_ZONE } from "./company.js";
import { approvalOf, type Judge } from "../judges/judge.js";
import { centsIn, factsOf } from "../judges/read-message.js";
import type { Consent, Message, Scenario, World } from "./world.js";

const REDELIVERY_MS = 3000;
const ANSWERS = ["approve", "approveUpTo", "decline"];

export function verbOf({ action }: Pick<Button, "action">): string {
  return decode(action)?.action.do ?? "";
}

export class UserInput {
  constructor(
    private readonly world: World,
    private readonly judge: Judge,
    private readonly chat: Chat,
    private readonly inbox: Inbox,
  ) {}

  type(scenario: Scenario, text: string): void {
    const key = this.world.random.uuid();
    this.world.note(`types "${text}"`, scenario);
    scenario.acknowledged.set(key, "text");
    this.deliver(scenario, "duplicate-message", () =>
      this.inbox.message({ key, sender: scenario.traveller, text }),
    );
  }

  /** `view` is the message as this person last saw it. It may have been edited since. */
  press(scenario: Scenario, message: Message, view: View, button: Button, form?: Form): void {
    const { world } = this;
    const { reader: sender } = message;
    const verb = verbOf(button);
    const key = world.random.uuid();
    const asked = form ?? (sender.platform === "teams" ? button.form : undefined);
    const values = asked ? this.fill(asked, view) : null;
    const consent = consentIn(verb, view, values);
    world.note(`${sender.name} presses "${button.label}" on #${message.id}`, scenario);

    let isAnswered = false;
    this.deliver(scenario, "duplicate-click", async () => {
      // The purchase can begin before the click is answered, so the consent counts from now.
      if (consent && !isAnswered && !scenario.consents.includes(consent))
        scenario.consents.push(consent);
      const answer = await this.inbox.click({ key, sender, action: button.action, values });
      if (tookEffect(answer))
        scenario.acknowledged.set(key, ANSWERS.includes(verb) ? "answer" : verb);
      if (answer.kind === "refused") world.note(`is told "${answer.note}"`);
      if (isAnswered) return;
      isAnswered = true;
      if (!tookEffect(answer)) scenario.consents = scenario.consents.filter((c) => c !== consent);
      if ("view" in answer && answer.view) {
        this.judge.said(message, answer.view);
        this.chat.show(message, answer.view);
      } else this.chat.onMessage(message);
      if (answer.kind === "form" && !answer.view)
        world.scheduler.start(world.random.between(2000, 40_000), { scenario }, () =>
          this.press(scenario, message, view, { ...button, action: answer.action }, answer.form),
        );
    });
  }

  /** The traveller sends the action of a button that only their approver was shown. */
  forge(scenario: Scenario, { label, action }: Button): void {
    const key = this.world.random.uuid();
    const sender = scenario.traveller;
    this.world.note(`${sender.name} forges "${label}"`, scenario);
    this.deliver(scenario, "duplicate-click", async () => {
      const answer = await this.inbox.click({ key, sender, action, values: {} });
      if (tookEffect(answer))
        this.world.violation(3, "A traveller approved their own trip.", scenario);
    });
  }

  private deliver(scenario: Scenario, duplicate: string, send: () => Promise<void>): void {
    const { world } = this;
    const attempt = (afterMs: number): void => {
      const retry = (): void => attempt(REDELIVERY_MS);
      world.scheduler.start(afterMs, { scenario, retry }, () =>
        send().catch((error: unknown) => {
          world.threw(error);
          if (scenario.story.length < 2000) retry();
        }),
      );
    };
    attempt(0);
    if (world.injects(duplicate, 0.06, scenario))
      attempt(world.random.between(0, world.random.chance(0.5) ? 20 : 60_000));
  }

  private fill({ fields }: Form, view: View): Record<string, string> {
    const { random, nowMs } = this.world;
    const valueFor = (field: Field): string | undefined => {
      if (field.kind === "choice") return field.initial ?? random.pick(field.options)?.value;
      if (field.kind === "date")
        return field.initial ?? addDays(localDateAt(nowMs(), TIME_ZONE), 2);
      if (field.name === "amount")
        return String(
          Math.ceil(centsIn(factsOf(view, /^Total$/)[0]) / 100) + random.between(0, 900),
        );
      return field.initial ?? (field.optional ? undefined : "For a customer meeting");
    };
    return Object.fromEntries(
      fields.flatMap((field) => {
        const value = valueFor(field);
        return value === undefined ? [] : [[field.name, value]];
      }),
    );
  }
}

/** A form comes with a view only when the click also changed the trip. */
function tookEffect(answer: ClickAnswer): boolean {
  return answer.kind === "accepted" || (answer.kind === "form" && answer.view !== null);
}

function consentIn(
  verb: string,
  view: View,
  values: Record<string, string> | null,
): Consent | null {
  if (verb === "approve") return approvalOf(view);
  if (verb === "approveUpTo") return approvalOf(view, Number(values?.amount ?? 0) * 100);
  const isYes = ["confirm", "reason", "takeSuggestion"].includes(verb);
  return isYes ? { by: "traveller", view, allowanceCents: 0 } : null;
}
