// An approver's card and its copies, their reminders, and notices to people who only need to know.
import { requireTrip } from "../../engine/apply.js";
import { commit } from "../../engine/commit.js";
import { passOver } from "../../engine/approvals/move-requests.js";
import { organisationFor } from "../../engine/approvals/load-organisation.js";
import { whoIsInformed } from "../../trip/approval/approvers/who-is-informed.js";
import { reach, timeZoneOf } from "../accounts.js";
import type { PostOf } from "../../messages/outbound.js";
import { loadTripViewData } from "../trip-view-data.js";
import { loadAccount } from "../../store/people/accounts.js";
import { approvalCardPrefix, loadCopies } from "../../store/messages/cards.js";
import { loadPerson } from "../../store/people/people.js";
import { holdersOf } from "../../trip/approval/approval.js";
import { noticeView } from "../../messages/views/admins.js";
import { approvalView, prodView } from "../../messages/views/approval.js";
import { redrawCopies, sendAnywhere, sendTo, type Errand } from "./to-person.js";
import { NOTHING_NEW, type Delivered, type Mailroom } from "../send.js";

export async function tellApprover(
  mailroom: Mailroom,
  post: PostOf<"approval">,
  overdue: boolean,
): Promise<Delivered> {
  const { engine } = mailroom;
  const { tripId, approvalId, personId, why } = post;
  const stored = await requireTrip(engine, tripId);
  const approval = stored.snapshot.trip.approvals.find(({ id }) => id === approvalId);
  if (!approval) return NOTHING_NEW;
  const data = await loadTripViewData(engine, stored);
  const name = approvalCardPrefix(approvalId, personId);
  const copies = await loadCopies(engine.db, tripId, name);
  const card: Errand = {
    draw: (format) => approvalView(data, approval, personId, format),
    keepAs: { tripId, name: name + copies.length },
    timeZone: await timeZoneOf(engine, [data.trip.requesterId]),
    overdue,
  };
  const person = await loadPerson(engine.db, personId);
  const isHolder = holdersOf(approval).includes(personId);

  const askedFrom = post.accountId ? await loadAccount(engine.db, post.accountId) : null;
  if (askedFrom) return sendTo(mailroom, askedFrom, card);
  if (why) {
    if (!isHolder && why !== "ended") return NOTHING_NEW;
    const prod = {
      ...card,
      keepAs: undefined,
      draw: (format) => prodView(why, data, approval, format),
    } satisfies Errand;
    const { accounts } = await reach(engine, person, {
      everywhere: why === "reminder" || why === "nudge",
    });
    const results: Delivered[] = [];
    for (const account of accounts) {
      const hasCard = copies.some(({ accountId }) => accountId === account.id);
      if (hasCard || why === "reminder" || why === "nudge")
        results.push(await sendTo(mailroom, account, hasCard ? prod : card));
    }
    // Once one platform has it, trying the other again would only repeat it on the first.
    return results.find(({ kind }) => kind === "ok") ?? results[0] ?? NOTHING_NEW;
  }

  if (copies.length > 0 || !isHolder) return redrawCopies(mailroom, copies, card);
  const delivered = await sendAnywhere(mailroom, person, card);
  // The traveller must not go on seeing "waiting" for a card that nobody has.
  if (delivered.kind === "refused") await passOver(engine, tripId, personId, "unreachable");
  return delivered;
}

export async function tellInformed(
  mailroom: Mailroom,
  post: PostOf<"notice">,
  overdue: boolean,
): Promise<Delivered> {
  const { engine } = mailroom;
  const stored = await requireTrip(engine, post.tripId);
  if (!post.personId) {
    const { trip } = stored.snapshot;
    const ids = await whoIsInformed(organisationFor(engine, trip), trip, post.what);
    await commit(engine, {
      posts: ids.map((personId) => ({ lane: `person:${personId}`, post: { ...post, personId } })),
    });
    return NOTHING_NEW;
  }
  const data = await loadTripViewData(engine, stored);
  const person = await loadPerson(engine.db, post.personId);
  return sendAnywhere(mailroom, person, {
    draw: (format) => noticeView(post.what, data, format),
    overdue,
  });
}
