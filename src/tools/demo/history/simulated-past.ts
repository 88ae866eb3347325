// A clock, a queue and a chat for running the engine in the past, one job at a time.
import type { Reply, ChatPlatform, Posted } from "../../../delivery/channel.js";
import type { View } from "../../../messages/view.js";
import type { Identity } from "../../../people/account.js";
import { save } from "../../../store/db/atomic-write.js";
import type { Job, QueueName } from "../../../store/queue/job.js";
import type { Queue } from "../../../store/queue/queue.js";

type Handler = Parameters<Queue["work"]>[2];

export class SimulatedPast {
  /** Not yet run, the soonest first. */
  jobs: (Job & { startAtMs: number })[] = [];
  private readonly handlers = new Map<QueueName, Handler>();
  private readonly messages: { userId: string; view: View }[] = [];

  constructor(
    public nowMs: number,
    readonly people: Identity[],
  ) {}

  readonly queue: Queue = {
    add: async (db, jobs, change = { writes: [] }) => {
      const outcome = await save(db, change);
      if (outcome !== "saved") return outcome;
      this.jobs.push(...jobs.map((job) => ({ ...job, startAtMs: job.startAtMs ?? this.nowMs })));
      this.jobs.sort((a, b) => a.startAtMs - b.startAtMs);
      return outcome;
    },
    finishing: () => [],
    wake() {},
    work: (name, _options, handler) => void this.handlers.set(name, handler),
    stop: async () => {},
  };

  readonly chat: ChatPlatform = {
    name: "slack",
    identify: async ({ userId }) => {
      const value = this.people.find((person) => person.userId === userId);
      return value ? { kind: "ok", value } : { kind: "refused", code: "user_not_found" };
    },
    findByEmail: async (email) => ({
      kind: "ok",
      value: this.people.find(({ emails }) => emails.includes(email)) ?? null,
    }),
    post: async (to, view) => {
      const userId = (to.kind === "person" && to.address.userId) || "";
      return posted(this.messages.push({ userId, view }) - 1, view);
    },
    update: async ({ id }, view) => {
      Object.assign(this.messages[Number(id)] ?? {}, { view });
      return posted(Number(id), view);
    },
  };

  /** Newest first. */
  seenBy({ userId }: Identity): View[] {
    return this.messages.flatMap((one) => (one.userId === userId ? one.view : [])).toReversed();
  }

  clearChat(): void {
    for (const message of this.messages) message.userId = "";
  }

  /** A booking is re-read hundreds of times to no effect, so those jobs wait for `reread`. */
  async pass(ms: number): Promise<void> {
    const untilMs = this.nowMs + ms;
    for (;;) {
      const job = this.jobs.find(
        ({ startAtMs, data }) => startAtMs <= untilMs && !("watch" in data),
      );
      if (!job) break;
      this.nowMs = Math.max(this.nowMs, job.startAtMs);
      await this.run(job);
    }
    this.nowMs = Math.max(this.nowMs, untilMs);
  }

  async reread(): Promise<void> {
    for (const job of this.jobs.filter(({ data }) => "watch" in data)) await this.run(job);
    await this.pass(0);
  }

  private async run(job: Job): Promise<void> {
    this.jobs = this.jobs.filter((other) => other !== job);
    await this.handlers.get(job.queue)?.({ ...job, retryCount: 0 });
  }
}

function posted(id: number, view: View): Reply<Posted> {
  return { kind: "ok", value: { message: { id: String(id) }, payload: view } };
}
