// An approver's card and its copies, their reminders, and notices to people who only need to know.
import { saveAndSend } from "../outbox.js";
import type { StoredTrip } from "../../store/trips/rows.js";
import { reach } from "../accounts.js";
import type { PostOf } from "../../messages/outbound.js";
import { loadTripViewData } from "../view-data/trip.js";
import { approvalCardPrefix } from "../../store/messages/cards.js";
import { holdersOf } from "../../trip/approval/approval.js";
import { noticeView } from "../../messages/views/admins.js";
import { approvalView, reminderView } from "../../messages/views/approval.js";
import { redrawCopies, sendAnywhere, sendTo, type OutboundMessage } from "./to-person.js";
import { NOTHING_NEW, type Delivered, type Delivery } from "../post-or-edit.js";

export async function tellApprover(
  delivery: Delivery,
  stored: StoredTrip,
  post: PostOf<"approval">,
): Promise<Delivered> {
  const { tripId, approvalId, personId, why } = post;
  const approval = stored.snapshot.trip.approvals.find(({ id }) => id === approvalId);
  if (!approval) return NOTHING_NEW;
  const data = await loadTripViewData(delivery, stored);
  const name = approvalCardPrefix(approvalId, personId);
  const copies = delivery.results.cards.filter((card) => card.name.startsWith(name));
  const card: OutboundMessage = {
    draw: (format) => approvalView(data, approval, personId, format),
    keepAs: { tripId, name: name + copies.length },
  };
  const person = await delivery.people.get(personId);
  const isHolder = holdersOf(approval).includes(personId);

  const askedFrom = post.accountId ? await delivery.people.account(post.accountId) : null;
  if (askedFrom) return sendTo(delivery, askedFrom, card);
  if (why) {
    if (!isHolder && why !== "ended") return NOTHING_NEW;
    const reminder = {
      ...card,
      keepAs: undefined,
      draw: (format) => reminderView(why, data, approval, format),
    } satisfies OutboundMessage;
    const { accounts } = await reach(delivery, person, {
      everywhere: why === "reminder" || why === "nudge",
    });
    const results: Delivered[] = [];
    for (const account of accounts) {
      const hasCard = copies.some(({ accountId }) => accountId === account.id);
      if (hasCard || why === "reminder" || why === "nudge")
        results.push(await sendTo(delivery, account, hasCard ? reminder : card));
    }
    // Once one platform has it, trying the other again would only repeat it on the first.
    return results.find(({ kind }) => kind === "ok") ?? results[0] ?? NOTHING_NEW;
  }

  if (copies.length > 0 || !isHolder) return redrawCopies(delivery, copies, card);
  const delivered = await sendAnywhere(delivery, person, card);
  // The traveller must not go on seeing "waiting" for a card that nobody has.
  if (delivered.kind === "refused") {
    const event = { kind: "unreachable", tripId, personId };
    await delivery.queue.add(delivery.db, [{ id: delivery.newId(), queue: "timer", data: event }]);
  }
  return delivered;
}

export async function tellInformed(
  delivery: Delivery,
  stored: StoredTrip,
  post: PostOf<"notice">,
): Promise<Delivered> {
  if (!post.personId) {
    const { trip } = stored.snapshot;
    const ids = await delivery.findInformed(delivery, trip, post.what);
    const posts = ids.map((personId) => ({
      lane: `person:${personId}`,
      post: { ...post, personId },
    }));
    if (posts.length > 0) await saveAndSend(delivery, { posts });
    return NOTHING_NEW;
  }
  const data = await loadTripViewData(delivery, stored);
  const person = await delivery.people.get(post.personId);
  return sendAnywhere(delivery, person, {
    draw: (format) => noticeView(post.what, data, format),
  });
}
