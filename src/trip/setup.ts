// The types and helpers that the phases are written with. Each phase updates the trip with pure functions.
import { setup } from "xstate";
import type { Trip } from "./context.js";
import type { Effect } from "./effects.js";
import type { TripEvent } from "./events.js";

/** What code outside the machine may ask of a state, through `hasTag`. */
export type Tag =
  /** The request can be rewritten without asking anything of an approver or a supplier. */
  | "revisable"
  /** The traveller must answer, choose or confirm. */
  | "needsTraveller"
  | "reviewing"
  | "cancelling";

// oxlint-disable-next-line typescript/no-unsafe-type-assertion -- XState reads only the type
const types = {} as { context: Trip; events: TripEvent; input: Trip; tags: Tag };

export const tripSetup = setup({
  types,
  // Never run: a pure transition hands its actions back as data.
  actions: { effect: (_, _effect: Effect) => {}, refuse: () => {} },
});

export type TripPhase = Parameters<typeof tripSetup.createStateConfig>[0];
/** The fields that change, and what the machine asks for. */
export type TripUpdate = Partial<Trip> & { effects?: Effect[] };
export type GuardArgs<Event = unknown> = { context: Trip; event: Event };

export type Transition = {
  guard?: (args: GuardArgs) => boolean;
  target: string;
  actions: TripAction;
};
export type TripAction = ReturnType<typeof tripSetup.enqueueActions>;
export type EventOf<Type extends TripEvent["type"]> = Extract<TripEvent, { type: Type }>;

/** For an event that a state does not take. */
export const refuse = { actions: "refuse" } as const;

export function update(decide: (trip: Trip, event: TripEvent) => TripUpdate): TripAction {
  return tripSetup.enqueueActions(({ context, event, enqueue }) => {
    const { effects = [], ...fields } = decide(context, event);
    enqueue.assign(
      effects.some(({ type }) => type === "tell") ? { ...fields, notified: true } : fields,
    );
    for (const effect of effects) enqueue({ type: "effect", params: effect });
  });
}

/** Like `update`, for an action that reads its event. */
export function updateOn<Type extends TripEvent["type"]>(
  type: Type | Type[],
  decide: (trip: Trip, event: EventOf<Type>) => TripUpdate,
): TripAction {
  const names: string[] = [type].flat();
  const matches = (event: TripEvent): event is EventOf<Type> => names.includes(event.type);
  return update((trip, event) => {
    if (!matches(event)) throw new Error(`A ${event.type} event reached the wrong handler.`);
    return decide(trip, event);
  });
}

/** Asks the traveller something new, so that their older buttons stop working. */
export const nextRound: TripAction = update((trip) => ({
  round: trip.round + 1,
  roundAtMs: trip.nowMs,
}));

export function isThisRound({ context, event }: GuardArgs<{ round?: number }>): boolean {
  return event.round === undefined || event.round === context.round;
}
