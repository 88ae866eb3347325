// A chat platform in memory, which has outages, limits its rate and loses its replies.
import type { Reply, ChatPlatform, Posted } from "../../../delivery/channel.js";
import type { View } from "../../../messages/view.js";
import type { Identity, Platform } from "../../../people/account.js";
import type { Judge } from "../judges/judge.js";
import { textOf } from "../judges/read-message.js";
import type { Message, World } from "./world.js";

export class Chat {
  readonly people = new Map<string, Identity>();
  onMessage: (message: Message) => void = () => {};
  private readonly messages = new Map<number, Message>();
  private posted = 0;

  constructor(
    private readonly world: World,
    private readonly judge: Judge,
  ) {}

  /** Between waves, so that each is the same whatever ran before it. */
  forget(): void {
    this.messages.clear();
    this.posted = 0;
  }

  show(message: Message, view: View): void {
    if (message.view !== view) message.earlier.push(message.view);
    message.view = view;
    const scenario = this.world.scenarioOf(message.tripId);
    this.world.note(`${message.reader.name} sees #${message.id}: ${view.summary}`, scenario);
    this.onMessage(message);
  }

  platform(name: Platform): ChatPlatform {
    const { world, people } = this;
    const { scheduler, random } = world;
    let downUntilMs = 0;

    const call = async (deliver: () => number, view: View): Promise<Reply<Posted>> => {
      if (world.injects("chat-outage", 0.001))
        downUntilMs = world.nowMs() + random.between(5_000, 600_000);
      if (world.nowMs() < downUntilMs) return { kind: "retry", code: "down", retryAfterMs: null };
      if (world.injects("chat-rate-limit", 0.01))
        return { kind: "retry", code: "ratelimited", retryAfterMs: random.between(1000, 30_000) };
      const id = deliver();
      await scheduler.wait(random.between(20, 400));
      await world.maybeCrash(0.003);
      if (world.injects("chat-lost-reply", 0.005))
        return { kind: "retry", code: "timeout", retryAfterMs: null };
      return { kind: "ok", value: { message: { id: String(id) }, payload: view.summary } };
    };
    const edit = (message: Message | undefined, view: View): number => {
      if (!message) return ++this.posted;
      this.judge.said(message, view);
      this.show(message, view);
      return message.id;
    };

    return {
      name,
      identify({ userId }) {
        const value = people.get(userId);
        return Promise.resolve(value ? { kind: "ok", value } : { kind: "refused", code: "nobody" });
      },
      findByEmail(email) {
        const person = people.get(email.replace(/@.*/, ""));
        return Promise.resolve({ kind: "ok", value: person?.platform === name ? person : null });
      },
      post: (to, view) =>
        call(() => {
          const reader = to.kind === "person" ? people.get(to.address.user ?? "") : undefined;
          return edit(reader && this.begin(reader, view), view);
        }, view),
      update: ({ id }, view) => call(() => edit(this.messages.get(Number(id)), view), view),
    };
  }

  private begin(reader: Identity, view: View): Message {
    const own = this.world.scenarios.find(({ traveller }) => traveller === reader);
    const named = /WL-[0-9A-Z]{8}/.exec(textOf(view))?.[0];
    if (own) own.tripId ??= named;
    const message = { id: ++this.posted, reader, tripId: named ?? own?.tripId, view, earlier: [] };
    this.messages.set(message.id, message);
    this.world.scenarioOf(message.tripId)?.messages.push(message);
    return message;
  }
}
