// Moving a request from one approver to another.
import { personAt } from "../../delivery/accounts.js";
import { apply } from "../../engine/apply.js";
import { organisationFor } from "../../engine/approvals/load-organisation.js";
import type { Engine } from "../../engine/engine.js";
import { isToken } from "../../people/actors.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { holdersOf } from "../../trip/approval/approval.js";
import { obstacleFor } from "../../trip/approval/approvers/substitutes.js";
import { Refusal } from "../refusal.js";

/** `from` is a person's id, and `to` an email. `by` is the admin's id, or stands for a token. */
export type Reassignment = { approvalId: number; from: string; to: string; by: string };

const MOVED_ON = "This request has moved on. Look at it again.";

const OBSTACLES: Record<string, string> = {
  own_trip: "is travelling on this trip, or arranged it, or worked on its change",
  left: "has left the company",
  away: "is away",
};

const refusal = (message: string): Refusal => new Refusal("not_reassigned", message);

/** Resolves to the new approver's name. */
export async function reassignApproval(
  engine: Engine,
  stored: StoredTrip,
  { approvalId, from, to, by }: Reassignment,
): Promise<string> {
  const { trip } = stored.snapshot;
  const approval = trip.approvals.find(({ id }) => id === approvalId);
  if (!approval || !holdersOf(approval).includes(from)) throw refusal(MOVED_ON);

  const person = await personAt(engine, to);
  if (!person) throw refusal("Nobody in the directory or in chat has that email address.");
  const obstacle = await obstacleFor(organisationFor(engine, trip), trip, person);
  if (obstacle) {
    const why = OBSTACLES[obstacle] ?? "cannot be reached in Slack or Teams";
    throw refusal(`${person.name} ${why}. Choose somebody else.`);
  }
  // The policy wants each approval from a different person.
  if (approval.slots.some(({ personIds }) => personIds.includes(person.id)))
    throw refusal(`${person.name} is already an approver of this request. Choose somebody else.`);
  const admits = approval.slots.some(
    ({ role, personIds }) => role === "admission" && personIds.includes(from),
  );
  if (admits && ![person.email, ...person.aliases].some((email) => engine.admins.includes(email)))
    throw refusal(
      "Only an admin can let someone outside the directory book. Choose another who is in WAYLEAVE_ADMINS.",
    );

  const { kind } = await apply(engine, stored, {
    type: "detour",
    approvalId,
    detours: [{ from, to: [person.id], why: "admin", ...(isToken(by) && { byToken: true }) }],
    by,
  });
  if (kind !== "applied") throw refusal(MOVED_ON);
  return person.name;
}
