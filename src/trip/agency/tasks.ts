// Work that a trip hands to the travel desk's agents, each piece with a deadline.
import { HOUR_MS, MINUTE_MS } from "../../travel/dates.js";
import type { Trip } from "../context.js";
import { record, type Effect } from "../effects.js";
import { kindOf } from "../part-id.js";
import type { TripUpdate } from "../setup.js";
import type { Task } from "./task.js";

const DESK_TIME_MS = 4 * HOUR_MS;
const SHORTEST_DESK_TIME_MS = 30 * MINUTE_MS;
const MAX_PAST_TASKS = 6;

export function openTaskOf(trip: Pick<Trip, "tasks">, ...kinds: Task["kind"][]): Task | undefined {
  return trip.tasks.findLast((task) => task.outcome === null && kinds.includes(task.kind));
}

export function handToDesk(
  trip: Trip,
  kind: Task["kind"],
  partId: Task["partId"],
  byMs = Infinity,
): TripUpdate {
  const upcoming = trip.parts
    .map(({ startsAtMs }) => startsAtMs)
    .filter((atMs) => atMs > trip.nowMs);
  const latestMs = Math.min(byMs, ...upcoming.map((atMs) => atMs - 2 * HOUR_MS));
  const deadlineMs = Math.max(
    Math.min(trip.nowMs + DESK_TIME_MS, latestMs),
    trip.nowMs + SHORTEST_DESK_TIME_MS,
  );
  const id = (trip.tasks.at(-1)?.id ?? 0) + 1;
  const part = partId && kindOf(partId);
  const task: Task = { id, kind, partId, part, deadlineMs, late: false, outcome: null, by: null };
  const recent = trip.tasks.filter((old) => old.outcome === null || old.id > id - MAX_PAST_TASKS);
  return {
    tasks: [...recent, task],
    effects: [
      record({ step: "desk", task: kind, part, by: null, outcome: "opened", deadlineMs }),
      { type: "task", taskId: id },
      { type: "timer", atMs: deadlineMs, event: { type: "taskDue", taskId: id } },
    ],
  };
}

export function closeTask(
  trip: Trip,
  task: Task | undefined,
  outcome: NonNullable<Task["outcome"]>,
  by: string | null = null,
): TripUpdate {
  if (!task) return {};
  const effects: Effect[] = [
    record({
      step: "desk",
      task: task.kind,
      part: task.part,
      by,
      outcome,
      deadlineMs: task.deadlineMs,
    }),
    { type: "task", taskId: task.id },
  ];
  const subject = subjectOf(trip, task);
  const closed = { ...task, outcome, by, closedAtMs: trip.nowMs, ...(subject && { subject }) };
  return { tasks: trip.tasks.map((old) => (old.id === task.id ? closed : old)), effects };
}

function subjectOf({ call, orders }: Trip, { kind, partId }: Task): Task["subject"] {
  if (kind === "order" || kind === "cancel")
    return call?.partId === partId ? { entry: call.entry, reference: call.order } : undefined;
  const order = kind === "ticket" && orders.findLast((one) => one.partId === partId);
  return order ? { entry: order.entry, reference: order.reference } : undefined;
}
