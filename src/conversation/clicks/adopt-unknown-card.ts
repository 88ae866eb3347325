// A card can be posted without our learning where, when the platform's reply is lost or the process
// dies first. A click on it says where it is, so that this copy too is kept up to date.
import { isDeepStrictEqual } from "node:util";
import { taskPosts, toPerson } from "../../delivery/lanes.js";
import { commit } from "../../engine/commit.js";
import type { Outgoing } from "../../messages/outbound.js";
import type { Address } from "../../people/account.js";
import { approvalCardPrefix, keepCards, taskCardName } from "../../store/messages/cards.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import type { Click } from "./click.js";

export async function adoptApprovalCard(
  click: Click,
  stored: StoredTrip,
  approvalId: number,
  message: Address,
): Promise<void> {
  const { id: accountId, person } = click.member;
  const approval = stored.snapshot.trip.approvals.find(({ id }) => id === approvalId);
  if (!approval?.asked.includes(person.id)) return;
  const prefix = approvalCardPrefix(approvalId, person.id);
  const redraw = toPerson({ kind: "approval", tripId: stored.id, approvalId, personId: person.id });
  await adopt(click, stored, { prefix, accountId, message }, [redraw]);
}

/** In the desk's channel or, where there is none, in an admin's private chat. */
export async function adoptTaskCard(
  click: Click,
  stored: StoredTrip,
  taskId: number,
  message: Address,
): Promise<void> {
  const { engine, member } = click;
  const isInChannel = engine.deskOn.length > 0;
  const where = isInChannel ? member.platform : engine.admins.indexOf(member.person.email);
  const prefix = `${taskCardName(taskId, where)}:`;
  const copy = { prefix, accountId: isInChannel ? null : member.id, message };
  await adopt(click, stored, copy, taskPosts(engine, stored.id, taskId));
}

async function adopt(
  { engine, member: { platform } }: Click,
  { id: tripId, posted }: StoredTrip,
  { prefix, ...copy }: { prefix: string; accountId: string | null; message: Address },
  redraws: Outgoing[],
): Promise<void> {
  if (posted?.cards.some(({ message }) => isDeepStrictEqual(message, copy.message))) return;
  const name = prefix + engine.newId();
  await commit(engine, {
    posts: redraws,
    besides: keepCards([{ tripId, name, platform, ...copy, digest: "", toldSeq: 0 }]),
  });
}
