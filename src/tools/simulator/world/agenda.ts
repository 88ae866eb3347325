// The simulated clock. One task runs at a time, until it ends or waits at a port; then the clock
// jumps to whatever is due next. So the order of events follows from the seed alone.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Scenario } from "./world.js";

export type Task = {
  scenario: Scenario | undefined;
  /** Has the same work started again, as a queue or a chat platform does after a silence. */
  again?: () => void;
  /** It holds a lease that can run out while it is frozen. */
  leased?: boolean;
};

type Running = Task & { waits: number; ended: boolean };
type Appointment = { atMs: number; task: Running; resume: () => void };

export class Agenda {
  /** The last is the soonest. */
  private readonly appointments: Appointment[] = [];
  private running: Running | undefined;
  private readonly busy = new Set<Promise<unknown>>();

  constructor(
    public nowMs: number,
    private readonly onError: (error: unknown, task: Task) => void,
  ) {}

  get task(): Task | undefined {
    return this.running;
  }

  start(afterMs: number, about: Task, work: () => Promise<unknown> | void): void {
    const task: Running = { ...about, waits: 0, ended: false };
    this.book(afterMs, task, () => {
      void (async () => work())()
        .catch((error: unknown) => this.onError(error, task))
        .finally(() => (task.ended = true));
    });
  }

  /** Lets everything else that is due meanwhile happen first. */
  wait(ms: number): Promise<void> {
    const task = this.running;
    return task ? new Promise((resume) => this.book(ms, task, resume)) : Promise.resolve();
  }

  /** Keeps the clock still, even while another branch of the same task is waiting. */
  async undisturbed<Result>(work: () => Promise<Result>): Promise<Result> {
    const working = work();
    this.busy.add(working);
    try {
      return await working;
    } finally {
      this.busy.delete(working);
    }
  }

  /** The running task never goes on, and none of its `catch` or `finally` blocks run. */
  kill(): Promise<never> {
    if (this.running) this.running.ended = true;
    return new Promise(() => {});
  }

  /** False if there was still more to do after that many steps. */
  async run(mostSteps: number): Promise<boolean> {
    for (let steps = 0; steps < mostSteps; steps++) {
      const next = this.appointments.pop();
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
    this.appointments.length = 0;
    return false;
  }

  private book(afterMs: number, task: Running, resume: () => void): void {
    const atMs = this.nowMs + Math.max(0, afterMs);
    const place = this.appointments.findLastIndex((other) => other.atMs > atMs) + 1;
    task.waits += 1;
    this.appointments.splice(place, 0, { atMs, task, resume });
  }
}
