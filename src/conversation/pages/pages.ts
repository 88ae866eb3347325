// The page behind an email's link. It is drawn from the trip as it stands, and a press on it is an
// ordinary click by the person whom the email went to.
import { formatterOf, isMember, type Member } from "../../delivery/accounts.js";
import type { Inbox } from "../../delivery/channel.js";
import {
  emailAccountId,
  emailSender,
  mailboxOf,
  mayBeEmailed,
} from "../../delivery/email/mailboxes.js";
import type { Grant, Pages } from "../../delivery/email/ports.js";
import { loadTripViewData } from "../../delivery/view-data/trip.js";
import { requireTrip } from "../../engine/apply.js";
import type { Engine } from "../../engine/engine.js";
import { decode } from "../../messages/actions.js";
import { earlierCardView } from "../../messages/views/approval.js";
import { emailedApprovalView } from "../../messages/views/approver/emails.js";
import { keepingButtons } from "../../messages/views/email.js";
import { isGuestsButton } from "../../messages/views/guests/buttons.js";
import { guestView } from "../../messages/views/guests/guest.js";
import { isGuest } from "../../people/guests.js";
import type { StoredTrip } from "../../store/trips/trips.js";
import { refused } from "../clicks/click.js";
import type { DecodedButton } from "../clicks/permissions.js";
import { safetyPage } from "../safety/page.js";

export function openPages(
  engine: Engine,
  inbox: Pick<Inbox, "click">,
  grantIn: (pass: string) => Grant | null,
): Pages {
  async function admit(pass: string): Promise<{ grant: Grant; member: Member } | null> {
    const grant = grantIn(pass);
    const member = grant && (await engine.people.account(emailAccountId(grant.pageOf)));
    if (!member || !isMember(member)) return null;
    if ("trip" in grant && grant.approval === undefined && !isGuest(member.person)) return null;
    const isTheirs = grant.mailbox === mailboxOf(engine, member.person, member);
    return isTheirs && (await mayBeEmailed(engine, member.person)) ? { grant, member } : null;
  }

  return {
    async open(pass) {
      const holder = await admit(pass);
      if (!holder) return null;
      const { grant, member } = holder;
      if ("check" in grant) return safetyPage(engine, member, grant.check);
      const stored = await requireTrip(engine, grant.trip);
      const data = await loadTripViewData(engine, stored);
      const format = await formatterOf(engine, member);
      const { language } = format;
      if (grant.approval === undefined)
        return { view: guestView(data, format), language, isBusy: isBusy(stored) };
      const approval = data.trip.approvals.find(({ id }) => id === grant.approval);
      const view = approval
        ? emailedApprovalView(data, approval, member.person.id, format)
        : earlierCardView(data, format);
      return {
        view: keepingButtons(view, (button) => isGranted(grant, button)),
        language,
        isBusy: approval?.outcome !== null && isBusy(stored),
      };
    },

    async press(pass, { key, action, values }) {
      const holder = await admit(pass);
      if (!holder) return null;
      const { grant, member } = holder;
      const button = decode(action);
      if (!button || !isGranted(grant, button))
        return refused((await formatterOf(engine, member)).replies.unknownButton);
      const sender = emailSender(grant.pageOf);
      return inbox.click({ key: `${member.id}:${key}`, sender, action, values });
    },
  };
}

/** A link can be forwarded, so it does less than its reader could in chat: it names no delegate, say. */
function isGranted(grant: Grant, { of, action }: DecodedButton): boolean {
  if ("check" in grant) return action.do === "safety" && action.check === grant.check;
  const { trip, approval } = grant;
  if (approval === undefined)
    return of === "traveller" && action.trip === trip && isGuestsButton(action);
  return of === "approver" && action.trip === trip && action.approval === approval;
}

/** A supplier is about to answer. An agent, or a look-up after silence, can take hours. */
function isBusy({ pending, snapshot: { trip } }: StoredTrip): boolean {
  if (trip.call && (trip.call.manual || trip.call.lookUps > 0)) return false;
  return pending.some(({ work }) => work.type !== "lateResults");
}
