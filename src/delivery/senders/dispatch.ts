// Hands each kind of message to the function that words it and finds its readers.
import type { StoredTrip } from "../../store/trips/rows.js";
import { listPageOf, overviewOf } from "../view-data/overview.js";
import type { PostOf } from "../../messages/outbound.js";
import type { Account } from "../../store/people/accounts.js";
import { formStart, profileFormOf } from "../view-data/forms.js";
import { awayForm } from "../../messages/forms/away.js";
import { tripForm } from "../../messages/forms/trip.js";
import type { View } from "../../messages/view.js";
import { strayView } from "../../messages/views/admins.js";
import { button } from "../../messages/views/blocks.js";
import { problemView } from "../../messages/views/delivery.js";
import { listPageView, overviewView } from "../../messages/views/overview.js";
import {
  consoleView,
  exportView,
  linesView,
  ownDataView,
  promptView,
  reportView,
} from "../../messages/views/replies.js";
import { diskWords } from "../../messages/wording/disk.js";
import type { Formatter } from "../../messages/formatter.js";
import { formatterOf } from "../accounts.js";
import { sendToAdmin } from "./to-person.js";
import { requestChoice, tellApprover } from "./approvers.js";
import { refreshCards, tellInformed } from "./informed.js";
import { tellAudit } from "./audit-thread.js";
import { destinationOf, send, type Delivered, type Delivery } from "../post-or-edit.js";
import { receiptChoice, sendReceipt } from "../receipts/send.js";
import { lastingWishesOf } from "../../store/people/lasting-wishes.js";
import { preferencesView } from "../../messages/views/wishes/preferences.js";
import { invitationReply } from "./invitation.js";
import { redact } from "./redaction.js";
import { askForErasure, remarkReply, whichTripReply } from "./replies.js";
import { tellAdmin, tellAgent, tellDesk } from "./staff.js";
import { markMoved, tellTraveller } from "./travellers.js";
import { tellOfSafety } from "./safety.js";
import { remindOwner } from "./credit.js";
import { tellGroup } from "../groups/senders.js";
import { groupForm } from "../../messages/forms/group.js";
import { groupWords } from "../../messages/wording/groups.js";

export async function dispatch(delivery: Delivery): Promise<Delivered> {
  const { post } = delivery;
  switch (post.kind) {
    case "status":
    case "news":
      return aboutTrip(delivery, post, tellTraveller);
    case "moved":
      return aboutTrip(delivery, post, markMoved);
    case "approval":
      return aboutTrip(delivery, post, tellApprover);
    case "notice":
      return aboutTrip(delivery, post, tellInformed);
    case "refresh":
      return aboutTrip(delivery, post, refreshCards);
    case "task":
      return aboutTrip(delivery, post, tellDesk);
    case "passenger":
      return aboutTrip(delivery, post, tellAgent);
    case "receipt":
      return aboutTrip(delivery, post, sendReceipt);
    case "alert":
      return aboutTrip(delivery, post, tellAdmin);
    case "audit":
      return aboutTrip(delivery, post, tellAudit);
    case "stray":
    case "warning":
    case "problem":
    case "low_disk":
      // The platform that a problem is about is not waited for.
      delivery.overdue ||= post.kind === "problem";
      return sendToAdmin(delivery, post.email, {
        draw: (format) => adminView(post, delivery.nowMs(), format),
      });
    case "group":
    case "groupRequests":
    case "groupInvitation":
      return tellGroup(delivery, post);
    case "safetyQuestion":
    case "safetyCard":
    case "safetyAlert":
      return tellOfSafety(delivery, post);
    case "erasure":
      return askForErasure(delivery, post);
    case "credit":
      return remindOwner(delivery, post);
    case "redact":
      return redact(delivery, post);
    default: {
      const account = await delivery.people.account(post.accountId);
      if (!account) return { kind: "refused", code: "unknown_account" };
      return send(
        delivery,
        destinationOf(delivery, account),
        await replyView(delivery, account, post),
      );
    }
  }
}

async function aboutTrip<Message extends { tripId: string }>(
  delivery: Delivery,
  post: Message,
  tell: (delivery: Delivery, stored: StoredTrip, post: Message) => Promise<Delivered>,
): Promise<Delivered> {
  const { trip } = delivery.results;
  if (trip) return tell(delivery, trip, post);
  // Trying again would not help, and would hold up other trips' messages in this lane.
  await delivery.reportDamage(post.tripId);
  return { kind: "refused", code: "trip_damaged" };
}

function adminView(
  post: PostOf<"stray" | "warning" | "problem" | "low_disk">,
  nowMs: number,
  format: Formatter,
): View {
  switch (post.kind) {
    case "stray":
      return strayView(post.stray, nowMs, format);
    case "warning":
      return linesView(post.lines, format);
    case "problem":
      return problemView(post.problem, format);
    case "low_disk":
      return linesView(diskWords[format.language].low(post.freeMb, post.reserveMb), format);
  }
}

async function replyView(
  delivery: Delivery,
  account: Account,
  post: PostOf<
    | "remark"
    | "tripRemark"
    | "whichTrip"
    | "policy"
    | "note"
    | "form"
    | "overview"
    | "console"
    | "export"
    | "ownData"
    | "invitation"
    | "preferences"
    | "receipts"
    | "requests"
  >,
): Promise<View> {
  const { signInLink, ownDataLink } = delivery;
  const personId = account.personId ?? account.id;
  const format = await formatterOf(delivery, account);
  switch (post.kind) {
    case "remark":
    case "tripRemark":
      return remarkReply(delivery, post, format);
    case "whichTrip":
      return whichTripReply(delivery, account, post, format);
    case "policy":
    case "note":
      return linesView(post.lines, format);
    case "form":
      return formView(delivery, account, post, format);
    case "console":
      return consoleView(
        (account.person && (await signInLink?.(account.person, "open"))) ?? null,
        format,
      );
    case "export":
      return exportView(
        post.trip,
        (account.person && (await signInLink?.(account.person, "export"))) ?? null,
        format,
      );
    case "preferences": {
      const wishes = account.person ? lastingWishesOf(account.person, delivery.cipher) : [];
      return preferencesView(wishes, post.news, format);
    }
    case "invitation":
      return invitationReply(delivery, post, format);
    case "ownData":
      return ownDataView((account.person && ownDataLink?.(account.person)) ?? null, format);
    case "receipts":
      return receiptChoice(delivery, account, post, format);
    case "requests":
      return requestChoice(delivery, personId, post, format);
    case "overview":
      return post.page
        ? listPageView(post.page, await listPageOf(delivery, personId, post.page), format)
        : overviewView(await overviewOf(delivery, personId), format);
  }
}

async function formView(
  delivery: Delivery,
  { person }: Account,
  { form: name, tripId: trip }: PostOf<"form">,
  format: Formatter,
): Promise<View> {
  const words = format.personal;
  const style = "primary";
  if (name === "report") return reportView(format);
  if (name === "group") {
    const { intro, plan } = groupWords[format.language].form;
    const form = groupForm(null, format);
    return promptView(
      intro,
      [button(plan, { do: "planGroup", group: null }, { style, form })],
      format,
    );
  }
  if (name === "away")
    return promptView(
      words.awayIntro,
      [
        button(
          format.waiting.away,
          { do: "away" },
          { style, form: awayForm(format, delivery.nowMs()) },
        ),
      ],
      format,
    );
  if (name === "profile" && person) {
    const form = await profileFormOf(delivery, person, format);
    return promptView(
      words.profileIntro,
      [button(words.profile, { do: "profile", trip: null }, { style, form })],
      format,
    );
  }
  const form = tripForm(
    await formStart(delivery, person, trip ? delivery.results.trip : null),
    format,
  );
  return promptView(
    format.replies.formIntro,
    [button(format.request.useForm, { do: "plan", trip }, { style, form })],
    format,
  );
}
