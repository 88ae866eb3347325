// Events that mean the same in every state, and move the trip to none.
import { record } from "../effects.js";
import { change, changeOn, type TripPhase } from "../setup.js";
import { closeTask, handToDesk, openTaskOf } from "../agency/tasks.js";
import { IDLE_MS } from "./shopping.js";

export const anywhere = {
  // It rang early, or in a state that does not wait for the traveller.
  idle: {
    actions: change(({ roundAtMs, nowMs }) =>
      roundAtMs + IDLE_MS > nowMs
        ? { effects: [{ type: "timer", atMs: roundAtMs + IDLE_MS, event: { type: "idle" } }] }
        : { idleTimerSet: false },
    ),
  },
  talk: {
    guard: ({ context }) => !openTaskOf(context, "talk"),
    actions: change((trip) => handToDesk(trip, "talk", null)),
  },
  handled: {
    guard: ({ context, event }) =>
      [openTaskOf(context, "talk"), openTaskOf(context, "ticket")].some(
        (task) => task?.id === event.taskId,
      ),
    actions: changeOn("handled", (trip, { taskId, by }) =>
      closeTask(
        trip,
        trip.tasks.find(({ id }) => id === taskId),
        "done",
        by,
      ),
    ),
  },
  taskDue: {
    // A desk that has sent a quote has done its part, though it may still send more.
    guard: ({ context: { tasks, list }, event }) =>
      tasks.some(
        ({ id, kind, outcome }) =>
          id === event.taskId && outcome === null && !(kind === "quote" && list),
      ),
    actions: changeOn("taskDue", ({ tasks }, { taskId }) => ({
      tasks: tasks.map((task) => (task.id === taskId ? { ...task, late: true } : task)),
      effects: tasks
        .filter(({ id }) => id === taskId)
        .flatMap(({ kind, part, deadlineMs }) => [
          record({ step: "desk", task: kind, part, by: null, outcome: "late", deadlineMs }),
          { type: "task", taskId },
          { type: "alert", alert: "desk_late" },
          { type: "tell", news: "desk_late" },
        ]),
    })),
  },
} satisfies TripPhase["on"];
