// Requests that wait for approvers, and an admin's handing one to somebody else.
import { z } from "zod";
import { apply } from "../engine/apply.js";
import { personAt } from "../delivery/accounts.js";
import { organisationFor } from "../engine/approvals/load-organisation.js";
import { obstacleFor } from "../trip/approval/approvers/substitutes.js";
import { peopleById, waitingTrips, type Named, type TripRow } from "../store/reports/lists.js";
import { loadTrip } from "../store/trips/trips.js";
import { totals, type Money } from "../travel/money.js";
import { holdersOf, type Approval } from "../trip/approval/approval.js";
import { newParts } from "../trip/context.js";
import { Declined, read, type Call } from "./route.js";
import { tripIn } from "./trips.js";

export type Waiting = TripRow & {
  approvalId: number;
  deadline: string;
  silence: Approval["silence"];
  protection: Approval["protection"];
  total: Money[];
  holders: Named[];
};

const MOST_LISTED = 100;

const listSchema = z.object({
  most: z.coerce.number().pipe(z.int().min(1).max(MOST_LISTED)).optional(),
});

const OBSTACLES: Record<string, string> = {
  own_trip: "is travelling on this trip, or arranged it",
  left: "has left the company",
  away: "is away",
};

/** The nearest deadline first. */
export async function approvals({ engine: { db }, query }: Call): Promise<Waiting[]> {
  const { most = MOST_LISTED } = read(listSchema, query);
  const found = await Promise.all(
    (await waitingTrips(db, most)).map(async (row) => {
      const trip = (await loadTrip(db, row.id).catch(() => null))?.snapshot.trip;
      const open = trip?.approvals.find(({ outcome }) => outcome === null);
      return trip && open ? [{ row, trip, open }] : [];
    }),
  );
  const people = await peopleById(
    db,
    found.flat().flatMap(({ open }) => holdersOf(open)),
  );
  return found.flat().map(({ row, trip, open }) => ({
    ...row,
    approvalId: open.id,
    deadline: new Date(open.deadlineMs).toISOString(),
    silence: open.silence,
    protection: open.protection,
    total: open.netCost ?? totals(newParts(trip).map(({ total }) => total)),
    holders: holdersOf(open).flatMap((id) => people.get(id) ?? []),
  }));
}

export async function reassign(call: Call): Promise<{ name: string }> {
  const { engine, visitor } = call;
  const stored = await tripIn(call);
  const { approvalId, from, to } = read(
    z.object({ approvalId: z.int(), from: z.string(), to: z.string().trim().min(1).max(320) }),
    call.body,
  );
  const no = (message: string): Declined => new Declined(409, "not_reassigned", message);
  const movedOn = no("This request has moved on since the page was loaded. Look at it again.");
  const { trip } = stored.snapshot;
  const approval = trip.approvals.find(({ id }) => id === approvalId);
  if (!approval || !holdersOf(approval).includes(from)) throw movedOn;

  const person = await personAt(engine, to);
  if (!person) throw no("Nobody in the directory or in chat has that email address.");
  const obstacle = await obstacleFor(organisationFor(engine, trip), trip, person);
  if (obstacle) {
    const why = OBSTACLES[obstacle] ?? "cannot be reached in Slack or Teams";
    throw no(`${person.name} ${why}. Choose somebody else.`);
  }
  // One person must not come to hold two of the yeses that the policy wants from different people.
  if (approval.seats.some(({ personIds }) => personIds.includes(person.id)))
    throw no(`${person.name} is already an approver of this request. Choose somebody else.`);
  const admits = approval.seats.some(
    ({ role, personIds }) => role === "admission" && personIds.includes(from),
  );
  if (admits && ![person.email, ...person.aliases].some((email) => engine.admins.includes(email)))
    throw no("Only an admin can let someone outside the directory book. Choose another admin.");

  const { kind } = await apply(engine, stored, {
    type: "detour",
    approvalId,
    detours: [{ from, to: [person.id], why: "admin" }],
    by: visitor.personId,
  });
  if (kind !== "applied") throw movedOn;
  await call.audit({ action: "reassigned", tripId: stored.id });
  return { name: person.name };
}
