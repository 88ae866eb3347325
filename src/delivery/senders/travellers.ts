// A trip's status message and its news, for whoever asked for the trip and whoever takes it.
import type { StoredTrip } from "../../store/trips/rows.js";
import type { PostOf } from "../../messages/outbound.js";
import { loadTripViewData } from "../view-data/trip.js";
import { newsView } from "../../messages/views/traveller/news.js";
import { movedView, statusView } from "../../messages/views/traveller/status.js";
import { formatterFor, formatterIn } from "../../messages/formatter.js";
import { redrawCopies, sendAnywhere, sendTo, type OutboundMessage } from "./to-person.js";
import { edit, isUnreachable, NOTHING_NEW, type Delivered, type Delivery } from "../send.js";

export async function tellTraveller(
  delivery: Delivery,
  stored: StoredTrip,
  post: PostOf<"status" | "news">,
): Promise<Delivered> {
  const data = await loadTripViewData(delivery, stored);
  const personId = post.personId ?? data.trip.requesterId;
  const keepAs = { tripId: stored.id, name: `status:${personId}` };
  const copies = delivery.results.cards.filter(({ name }) => name === keepAs.name);
  const afreshAt = post.kind === "status" ? post.afreshAt : undefined;
  const status: OutboundMessage = { draw: (format) => statusView(data, format), keepAs };
  const sendElsewhere = async (message: OutboundMessage): Promise<Delivered> =>
    sendAnywhere(delivery, await delivery.people.get(personId), message);

  if (post.kind === "status" && copies.length > 0 && !afreshAt) {
    const redrawn = await redrawCopies(delivery, copies, status);
    if (!isUnreachable(redrawn)) return redrawn;
    const hasLiveCopy = (await delivery.people.accountsOf(personId)).some(
      ({ id, platform, reachable }) =>
        reachable &&
        delivery.platforms.has(platform) &&
        copies.some((card) => card.accountId === id),
    );
    const moved = hasLiveCopy ? NOTHING_NEW : await sendElsewhere(status);
    // Even so the post counts as missed, so that the old copy is put right when they come back.
    return moved.kind === "retry" ? moved : redrawn;
  }

  const accountId = afreshAt ?? (post.personId ? copies[0]?.accountId : stored.accountId);
  const account = accountId ? await delivery.people.account(accountId) : null;
  const sendNew = async (message: OutboundMessage): Promise<Delivered> => {
    const delivered = account && (await sendTo(delivery, account, message));
    return delivered && !isUnreachable(delivered) ? delivered : sendElsewhere(message);
  };

  if (post.kind === "news") {
    const english = newsView(post.news, data, formatterIn("en"));
    return english
      ? sendNew({ draw: (format) => newsView(post.news, data, format) ?? english })
      : NOTHING_NEW;
  }
  const delivered = await sendNew(status);
  if (delivered.kind !== "ok" || !account) return delivered;

  // If either edit fails, those buttons are only stale, and a stale click gets a true answer.
  const above = copies.find(({ platform }) => platform === account.platform);
  if (above)
    await edit(delivery, above, movedView(stored.id, formatterFor(account)), account.personId);
  await redrawCopies(
    delivery,
    copies.filter((card) => card !== above),
    status,
  );
  return delivered;
}
