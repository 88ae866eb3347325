// An approver's card and its copies, their reminders, and notices to people who only need to know.
import { mustLoad } from "../../desk/apply.js";
import { commit } from "../../desk/commit.js";
import { passOver } from "../../desk/handover.js";
import { informedOf } from "../../desk/informed.js";
import { reach, timeZoneOf } from "../../desk/people.js";
import type { PostOf } from "../../desk/posts.js";
import { storyOf } from "../../desk/story.js";
import { loadAccount } from "../../store/accounts.js";
import { approvalCardPrefix, loadCopies } from "../../store/cards.js";
import { loadPerson } from "../../store/people.js";
import { holdersOf } from "../../trip/approval.js";
import { noticeView } from "../views/admins.js";
import { approvalView, prodView } from "../views/approval.js";
import { redrawCopies, sendAnywhere, sendTo, type Errand } from "./anywhere.js";
import { NOTHING_NEW, type Delivered, type Mailroom } from "./mailroom.js";

export async function tellApprover(
  mailroom: Mailroom,
  post: PostOf<"approval">,
  overdue: boolean,
): Promise<Delivered> {
  const { desk } = mailroom;
  const { tripId, approvalId, personId, why } = post;
  const stored = await mustLoad(desk, tripId);
  const approval = stored.snapshot.trip.approvals.find(({ id }) => id === approvalId);
  if (!approval) return NOTHING_NEW;
  const story = await storyOf(desk, stored);
  const name = approvalCardPrefix(approvalId, personId);
  const copies = await loadCopies(desk.db, tripId, name);
  const card: Errand = {
    draw: (voice) => approvalView(story, approval, personId, voice),
    keepAs: { tripId, name: name + copies.length },
    timeZone: await timeZoneOf(desk, [story.trip.requesterId]),
    overdue,
  };
  const person = await loadPerson(desk.db, personId);
  const isHolder = holdersOf(approval).includes(personId);

  const askedFrom = post.accountId ? await loadAccount(desk.db, post.accountId) : null;
  if (askedFrom) return sendTo(mailroom, askedFrom, card);
  if (why) {
    if (!isHolder && why !== "ended") return NOTHING_NEW;
    const prod = {
      ...card,
      keepAs: undefined,
      draw: (voice) => prodView(why, story, approval, voice),
    } satisfies Errand;
    const { accounts } = await reach(desk, person, {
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
  if (delivered.kind === "refused") await passOver(desk, tripId, personId, "unreachable");
  return delivered;
}

export async function tellInformed(
  mailroom: Mailroom,
  post: PostOf<"notice">,
  overdue: boolean,
): Promise<Delivered> {
  const { desk } = mailroom;
  const stored = await mustLoad(desk, post.tripId);
  if (!post.personId) {
    const ids = await informedOf(desk, stored.snapshot.trip, post.what);
    await commit(desk, {
      posts: ids.map((personId) => ({ lane: `person:${personId}`, post: { ...post, personId } })),
    });
    return NOTHING_NEW;
  }
  const story = await storyOf(desk, stored);
  const person = await loadPerson(desk.db, post.personId);
  return sendAnywhere(mailroom, person, {
    draw: (voice) => noticeView(post.what, story, voice),
    overdue,
  });
}
