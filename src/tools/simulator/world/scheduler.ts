// The simulated clock. One task runs at a time, until it ends or waits at a port; then the clock
// jumps to whatever is due next. So the order of events follows from the seed alone.
import { setImmediate as nextTurn } from "node:timers/promises";

export type Task<Scenario> = {
  scenario: Scenario | undefined;
  /** Starts the same work again, as a queue or a chat platform does when it gets no answer. */
  retry?: () => void;
  /** A queue job, whose lease can run out while its worker is frozen. */
  leased?: boolean;
};

type Running<Scenario> = Task<Scenario> & { waits: number; ended: boolean };
type Wakeup<Scenario> = { atMs: number; task: Running<Scenario>; resume: () => void };

export class Scheduler<Scenario> {
  /** Sorted with the soonest last. */
  private readonly wakeups: Wakeup<Scenario>[] = [];
  private running: Running<Scenario> | undefined;
  private readonly busy = new Set<Promise<unknown>>();

  constructor(
    public nowMs: number,
    private readonly onError: (error: unknown, task: Task<Scenario>) => void,
  ) {}

  get task(): Task<Scenario> | undefined {
    return this.running;
  }

  start(afterMs: number, about: Task<Scenario>, work: () => Promise<unknown> | void): void {
    const task: Running<Scenario> = { ...about, waits: 0, ended: false };
    this.enqueue(afterMs, task, () => {
      void (async () => work())()
        .catch((error: unknown) => this.onError(error, task))
        .finally(() => (task.ended = true));
    });
  }

  /** Lets everything else that is due meanwhile happen first. */
  wait(ms: number): Promise<void> {
    const task = this.running;
    return task ? new Promise((resume) => this.enqueue(ms, task, resume)) : Promise.resolve();
  }

  /** Keeps the clock still, even while another branch of the same task is waiting. */
  async withClockStopped<Result>(work: () => Promise<Result>): Promise<Result> {
    const working = work();
    this.busy.add(working);
    try {
      return await working;
    } finally {
      this.busy.delete(working);
    }
  }

  /** Simulates a crash: the running task never resumes, and none of its `catch` or `finally` blocks run. */
  kill(): Promise<never> {
    if (this.running) this.running.ended = true;
    return new Promise(() => {});
  }

  /** False if there was still more to do after that many steps. */
  async run(mostSteps: number): Promise<boolean> {
    for (let steps = 0; steps < mostSteps; steps++) {
      const next = this.wakeups.pop();
      if (!next) return true;
      const { task } = next;
      if (task.ended) continue;
      this.nowMs = next.atMs;
      this.running = task;
      task.waits -= 1;
      next.resume();
      do {
        await Promise.allSettled(this.busy);
        await nextTurn();
      } while (this.busy.size > 0 || (!task.ended && task.waits === 0));
      this.running = undefined;
    }
    this.wakeups.length = 0;
    return false;
  }

  private enqueue(afterMs: number, task: Running<Scenario>, resume: () => void): void {
    const atMs = this.nowMs + Math.max(0, afterMs);
    const place = this.wakeups.findLastIndex((other) => other.atMs > atMs) + 1;
    task.waits += 1;
    this.wakeups.splice(place, 0, { atMs, task, resume });
  }
}
