import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { errorFields, type Log } from "../travel/log.js";
import type { Runtime } from "./ports.js";

/** The runtime of a real process. */
export function realTime(log: Log): Omit<Runtime, "log" | "nowMs"> {
  return {
    newId: randomUUID,
    pause: sleep,
    after(ms, work) {
      const warn = (error: unknown): void => log.warn(errorFields(error), "A timer's work failed");
      const timer = setTimeout(() => void work().catch(warn), ms);
      return () => clearTimeout(timer);
    },
    inParallel: (tasks) => Promise.all(tasks.map((task) => task())),
  };
}
