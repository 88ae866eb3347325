// Where a trip from a backup goes once it has been compared with its suppliers, or could not be.
import { orderOf, type Trip } from "../context.js";
import { record, type Effect } from "../effects.js";
import {
  askedAgain,
  boughtSince,
  newsIn,
  REFERENCES_SKIPPED,
  unconfirmed,
  wasBooked,
  whatStands,
  withFindings,
} from "../purchase/restoring.js";
import { change, changeOn, type Change, type EventOf, type TripPhase } from "../setup.js";
import { bookedAsBought, hasUnsettledStray } from "../purchase/strays.js";
import { withdrawRequests } from "./admin.js";

type Args = { context: Trip; event: EventOf<"restored"> };

/** Replicas that start together each compare the trip, and only the first one's finding counts. */
function isThisTrip({ context, event }: { context: Trip; event: { purchases: number } }): boolean {
  return event.purchases === context.purchases;
}

/** Takes in the findings, then does what `next` says for the trip that results. */
function taking(next: (now: Trip, before: Trip) => Change): ReturnType<typeof change> {
  return changeOn("restored", (before, { findings, vouched }) => {
    const now = withFindings(before, findings);
    const { effects = [], ...fields } = next(now, before);
    const news = newsIn(before, findings);
    const lines: Effect[] = [
      record({ step: "restored", found: news.length > 0 ? "orders" : "nothing_new", vouched }),
      ...news.map(({ kind, state }) => record({ step: "reread", kind, found: state.status })),
    ];
    return {
      orders: now.orders,
      strays: now.strays,
      purchases: before.purchases + REFERENCES_SKIPPED,
      call: null,
      steps: [],
      route: null,
      failure: null,
      setback: null,
      interrupted: null,
      away: true,
      ...fields,
      effects: [...lines, ...effects, { type: "tell", news: "restored" }],
    };
  });
}

function resumed(now: Trip, before: Trip): Change {
  if (wasBooked(before)) return whatStands(now);
  if (boughtSince(before, now)) return bookedAsBought(now);
  const parts = unconfirmed(now, { keepHolds: false });
  return { parts, list: null, agreedAtMs: null, afterUndo: "drafting" };
}

export const afterRestore = {
  restored: {
    guard: isThisTrip,
    target: "#trip.undoing",
    actions: [taking(resumed), ...withdrawRequests("restored")],
  },
  restoreUnchecked: {
    guard: (args) => isThisTrip(args) && args.context.setback !== "restored",
    target: "#trip.needsAttention",
    actions: [
      change(() => ({
        setback: "restored",
        effects: [record({ step: "restored", found: "unchecked", vouched: false })],
      })),
      ...withdrawRequests("restored"),
    ],
  },
} satisfies TripPhase["on"];

/** Nothing was bought for it since, and the booking that it would change is as it was. */
function isStillOpen(args: Args): boolean {
  const { context: before, event } = args;
  const now = withFindings(before, event.findings);
  const booked = before.kept?.parts.flatMap((part) => orderOf(before, part) ?? []) ?? [];
  const touched = newsIn(before, event.findings).map(({ state }) => state.id);
  return (
    isThisTrip(args) &&
    !boughtSince(before, now) &&
    !hasUnsettledStray(now) &&
    !booked.some(({ state }) => touched.includes(state.id))
  );
}

/** For a request that waits for approval. Any other finding is left to `afterRestore`. */
export const restoredRequest = { guard: isStillOpen, actions: taking(askedAgain) };
