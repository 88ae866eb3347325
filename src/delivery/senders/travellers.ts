// A trip's status message and its news, for whoever asked for the trip and whoever takes it.
import { requireTrip } from "../../engine/apply.js";
import type { PostOf } from "../../messages/outbound.js";
import { loadTripViewData } from "../trip-view-data.js";
import { accountsOf, loadAccount } from "../../store/people/accounts.js";
import { loadCards } from "../../store/messages/cards.js";
import { loadPerson } from "../../store/people/people.js";
import { newsView } from "../../messages/views/traveller/news.js";
import { movedView, statusView } from "../../messages/views/traveller/status.js";
import { formatterFor, formatterIn } from "../../messages/formatter.js";
import { redrawCopies, sendAnywhere, sendTo, type Errand } from "./to-person.js";
import { edit, isUnreachable, NOTHING_NEW, type Delivered, type Mailroom } from "../send.js";

export async function tellTraveller(
  mailroom: Mailroom,
  post: PostOf<"status" | "news">,
  overdue: boolean,
): Promise<Delivered> {
  const { engine } = mailroom;
  const stored = await requireTrip(engine, post.tripId);
  const data = await loadTripViewData(engine, stored);
  const personId = post.personId ?? data.trip.requesterId;
  const keepAs = { tripId: stored.id, name: `status:${personId}` };
  const copies = await loadCards(engine.db, stored.id, keepAs.name);
  const afreshAt = post.kind === "status" ? post.afreshAt : undefined;
  const status: Errand = { draw: (format) => statusView(data, format), keepAs, overdue };
  const sendElsewhere = async (errand: Errand): Promise<Delivered> =>
    sendAnywhere(mailroom, await loadPerson(engine.db, personId), errand);

  if (post.kind === "status" && copies.length > 0 && !afreshAt) {
    const redrawn = await redrawCopies(mailroom, copies, status);
    if (!isUnreachable(redrawn)) return redrawn;
    const hasLiveCopy = (await accountsOf(engine.db, personId)).some(
      ({ id, platform, reachable }) =>
        reachable &&
        mailroom.platforms.has(platform) &&
        copies.some((card) => card.accountId === id),
    );
    const moved = hasLiveCopy ? NOTHING_NEW : await sendElsewhere(status);
    // Even so the post counts as missed, so that the old copy is put right when they come back.
    return moved.kind === "retry" ? moved : redrawn;
  }

  const accountId = afreshAt ?? (post.personId ? copies[0]?.accountId : stored.accountId);
  const account = accountId ? await loadAccount(engine.db, accountId) : null;
  const sendNew = async (errand: Errand): Promise<Delivered> => {
    const delivered = account && (await sendTo(mailroom, account, errand));
    return delivered && !isUnreachable(delivered) ? delivered : sendElsewhere(errand);
  };

  if (post.kind === "news") {
    const english = newsView(post.news, data, formatterIn("en"));
    return english
      ? sendNew({ draw: (format) => newsView(post.news, data, format) ?? english, overdue })
      : NOTHING_NEW;
  }
  const delivered = await sendNew(status);
  if (delivered.kind !== "ok" || !account) return delivered;

  // If either edit fails, those buttons are only stale, and a stale click gets a true answer.
  const above = copies.find(({ platform }) => platform === account.platform);
  if (above)
    await edit(mailroom, above, movedView(stored.id, formatterFor(account)), {
      personId: account.personId,
    });
  await redrawCopies(
    mailroom,
    copies.filter((card) => card !== above),
    status,
  );
  return delivered;
}
