// A card can reach an approver without our learning where, when the platform's reply is lost or the
// process dies first. Their click says where it is, so that this copy too shows the outcome.
import { isDeepStrictEqual } from "node:util";
import { commit } from "../../../engine/commit.js";
import type { Address } from "../../../people/account.js";
import { approvalCardPrefix, keepCards } from "../../../store/messages/cards.js";
import type { StoredTrip } from "../../../store/trips/trips.js";
import type { Click } from "../click.js";

export async function adoptUnknownCard(
  { engine, member }: Click,
  { id: tripId, snapshot, posted }: StoredTrip,
  approvalId: number,
  message: Address,
): Promise<void> {
  const personId = member.person.id;
  const approval = snapshot.trip.approvals.find(({ id }) => id === approvalId);
  if (!approval?.asked.includes(personId)) return;
  const prefix = approvalCardPrefix(approvalId, personId);
  const copies = (posted?.cards ?? []).filter(({ name }) => name.startsWith(prefix));
  if (copies.some((copy) => isDeepStrictEqual(copy.message, message))) return;

  const { platform, id: accountId } = member;
  const name = prefix + engine.newId();
  await commit(engine, {
    posts: [
      { lane: `person:${personId}`, post: { kind: "approval", tripId, approvalId, personId } },
    ],
    besides: keepCards([{ tripId, name, platform, accountId, message, digest: "", toldSeq: 0 }]),
  });
}
