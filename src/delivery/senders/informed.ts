// Notices to people who only need to know, and keeping them true as the booking moves on.
import type { Outgoing, PostOf } from "../../messages/outbound.js";
import { noticeView } from "../../messages/views/admins.js";
import type { StoredTrip } from "../../store/trips/rows.js";
import { noticeSchema } from "../../trip/effects.js";
import { taskPosts, toPerson } from "../lanes.js";
import { saveAndSend } from "../outbox.js";
import { cardsNamed, NOTHING_NEW, type Delivered, type Delivery } from "../post-or-edit.js";
import { loadTripViewData } from "../view-data/trip.js";
import { redrawCopies, sendAnywhere } from "./to-person.js";

export async function tellInformed(
  delivery: Delivery,
  stored: StoredTrip,
  post: PostOf<"notice">,
): Promise<Delivered> {
  const { tripId, personId, what } = post;
  if (!personId) {
    const ids = await delivery.findInformed(delivery, stored.snapshot.trip, what);
    return passOn(
      delivery,
      ids.map((id) => toPerson({ ...post, personId: id })),
    );
  }
  const data = await loadTripViewData(delivery, stored);
  return sendAnywhere(delivery, await delivery.people.get(personId), {
    draw: (format) => noticeView(what, data, format),
    keepAs: { tripId, name: `notice:${personId}:${what}:${delivery.newId()}` },
  });
}

export async function refreshCards(
  delivery: Delivery,
  stored: StoredTrip,
  { personId }: PostOf<"refresh">,
): Promise<Delivered> {
  if (!personId) return passOn(delivery, await refreshesFor(delivery, stored));
  const copies = cardsNamed(delivery, `notice:${personId}:`);
  if (copies.length === 0) return NOTHING_NEW;
  const data = await loadTripViewData(delivery, stored);
  return redrawCopies(delivery, copies, {
    draw: (format, copy) =>
      noticeView(noticeSchema.parse(copy?.name.split(":").at(-2)), data, format),
  });
}

/** Each goes to its reader's own lane, behind whatever is still on its way to them. */
async function refreshesFor(delivery: Delivery, stored: StoredTrip): Promise<Outgoing[]> {
  const { id: tripId, snapshot } = stored;
  const { approvals, tasks } = snapshot.trip;
  const fields = (prefix: string): string[][] =>
    cardsNamed(delivery, prefix).map(({ name }) => name.split(":").slice(1));
  const informed = [
    ...fields("notice:").flatMap(([id]) => id ?? []),
    // A notice that is being sent has no card yet. An emergency is told to the most people.
    ...(await delivery.findInformed(delivery, snapshot.trip, "emergency")),
  ];
  const isForgotten = (id: string | undefined, known: { id: number }[]): boolean =>
    !known.some((one) => one.id === Number(id));
  return [
    ...[...new Set(informed)].map((personId) => toPerson({ kind: "refresh", tripId, personId })),
    ...fields("approval:")
      .filter(([id]) => isForgotten(id, approvals))
      .map(([id, personId = ""]) =>
        toPerson({ kind: "approval", tripId, approvalId: Number(id), personId }),
      ),
    ...fields("task:")
      .filter(([id]) => isForgotten(id, tasks))
      .flatMap(([id]) => taskPosts(delivery, tripId, Number(id))),
  ];
}

async function passOn(delivery: Delivery, posts: Outgoing[]): Promise<Delivered> {
  if (posts.length > 0) await saveAndSend(delivery, { posts });
  return NOTHING_NEW;
}
