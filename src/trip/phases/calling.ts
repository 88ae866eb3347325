// What every state that has a call under way does with the answer.
import type { Trip } from "../context.js";
import { isOverdue, keyOf, settle } from "../purchase/saga.js";
import { change, changeOn, type TripPhase } from "../setup.js";
import { closeTask, openTaskOf } from "../agency/tasks.js";

function isThisCall({
  context: { call },
  event,
}: {
  context: Trip;
  event: { call: string };
}): boolean {
  return call !== null && keyOf(call) === event.call;
}

export function isThisTask({
  context,
  event,
}: {
  context: Trip;
  event: { taskId: number };
}): boolean {
  return (
    context.call?.manual === true && openTaskOf(context, "order", "cancel")?.id === event.taskId
  );
}

const bySupplier = changeOn(["wrote", "lookedUp"], (trip, { outcome, differences }) =>
  settle(trip, outcome, differences),
);

export const answers = {
  wrote: { guard: isThisCall, actions: bySupplier },
  lookedUp: { guard: isThisCall, actions: bySupplier },
  recorded: {
    guard: isThisTask,
    actions: [
      changeOn("recorded", (trip, { by, outcome }) =>
        closeTask(trip, openTaskOf(trip, "order", "cancel"), outcome.kind, by),
      ),
      changeOn("recorded", (trip, { by, outcome }) => ({
        ...settle(trip, outcome, [], by),
        away: true,
      })),
    ],
  },
} satisfies TripPhase["on"];

export function isBetweenCalls({ context }: { context: Trip }): boolean {
  return context.call === null;
}

export function handOverIfOverdue(afterAttention: Trip["afterAttention"]): {
  guard: (args: { context: Trip }) => boolean;
  target: string;
  actions: ReturnType<typeof change>;
} {
  return {
    guard: ({ context }) => isOverdue(context.call),
    target: "needsAttention",
    actions: change(({ setback }) => ({
      setback: "unknown_outcome",
      interrupted: setback,
      afterAttention,
    })),
  };
}
