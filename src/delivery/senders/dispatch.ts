// Words each post when it is sent, from the trip as it then stands, so a backlog says nothing stale.
import type { Courier } from "../outbox.js";
import type { Engine } from "../../engine/engine.js";
import { overviewOf } from "../overview-data.js";
import type { PostOf } from "../../messages/outbound.js";
import { loadAccount, type Account } from "../../store/people/accounts.js";
import { loadTrip } from "../../store/trips/trips.js";
import { formStart, profileFormOf } from "../form-data.js";
import { awayForm } from "../../messages/forms/away.js";
import { tripForm } from "../../messages/forms/trip.js";
import type { View } from "../../messages/view.js";
import { strayView } from "../../messages/views/admins.js";
import { button } from "../../messages/views/blocks.js";
import { problemView } from "../../messages/views/delivery.js";
import { overviewView } from "../../messages/views/overview.js";
import {
  consoleView,
  exportView,
  linesView,
  ownDataView,
  promptView,
  remarkView,
  reportView,
} from "../../messages/views/replies.js";
import { diskWords } from "../../messages/wording/disk.js";
import { formatterFor, type Formatter } from "../../messages/formatter.js";
import { sendToAdmin } from "./to-person.js";
import { tellApprover, tellInformed } from "./approvers.js";
import { tellAudit } from "./audit-thread.js";
import { destinationOf, send, type PostOffice } from "../send.js";
import { redact } from "./redaction.js";
import { tellAdmin, tellAgent, tellDesk } from "./staff.js";
import { tellTraveller } from "./travellers.js";

export function openCourier(office: PostOffice): Courier {
  return async (post, { overdue }) => {
    const mailroom = { ...office, post };
    switch (post.kind) {
      case "status":
      case "news":
        return tellTraveller(mailroom, post, overdue);
      case "approval":
        return tellApprover(mailroom, post, overdue);
      case "notice":
        return tellInformed(mailroom, post, overdue);
      case "task":
        return tellDesk(mailroom, post, overdue);
      case "passenger":
        return tellAgent(mailroom, post);
      case "alert":
        return tellAdmin(mailroom, post, overdue);
      case "stray":
        return sendToAdmin(mailroom, post.email, {
          draw: (format) => strayView(post.stray, format),
          overdue,
        });
      case "warning":
        return sendToAdmin(mailroom, post.email, {
          draw: (format) => linesView(post.lines, format),
          overdue,
        });
      case "problem":
        return sendToAdmin(mailroom, post.email, {
          draw: (format) => problemView(post.problem, format),
          // The platform that is in trouble is not waited for.
          overdue: true,
        });
      case "low_disk":
        return sendToAdmin(mailroom, post.email, {
          draw: (format) =>
            linesView(diskWords[format.language].low(post.freeMb, post.reserveMb), format),
          overdue,
        });
      case "audit":
        return tellAudit(mailroom, post);
      case "redact":
        return redact(mailroom, post);
      default: {
        const account = await loadAccount(mailroom.engine.db, post.accountId);
        if (!account) return { kind: "refused", code: "unknown_account" };
        return send(mailroom, destinationOf(account), await replyView(mailroom, account, post));
      }
    }
  };
}

async function replyView(
  { engine, signInLink, ownDataLink }: PostOffice,
  account: Account,
  post: PostOf<"remark" | "policy" | "form" | "overview" | "console" | "export" | "ownData">,
): Promise<View> {
  const format = formatterFor(account);
  switch (post.kind) {
    case "remark":
      return remarkView(post.remark, format);
    case "policy":
      return linesView(post.lines, format);
    case "form":
      return formView(engine, account, post, format);
    case "console":
      return consoleView((account.person && (await signInLink?.(account.person))) ?? null, format);
    case "export":
      return exportView(
        post.trip,
        (account.person && (await signInLink?.(account.person))) ?? null,
        format,
      );
    case "ownData":
      return ownDataView((account.person && ownDataLink?.(account.person)) ?? null, format);
    case "overview":
      return overviewView(await overviewOf(engine, account.personId ?? account.id), format);
  }
}

async function formView(
  engine: Engine,
  { person }: Account,
  { form: name, tripId: trip }: PostOf<"form">,
  format: Formatter,
): Promise<View> {
  const words = format.personal;
  const style = "primary";
  if (name === "report") return reportView(format);
  if (name === "away")
    return promptView(
      words.awayIntro,
      [
        button(
          format.waiting.away,
          { do: "away" },
          { style, form: awayForm(format, engine.nowMs()) },
        ),
      ],
      format,
    );
  if (name === "profile" && person) {
    const form = await profileFormOf(engine, person, format);
    return promptView(
      words.profileIntro,
      [button(words.profile, { do: "profile", trip: null }, { style, form })],
      format,
    );
  }
  const form = tripForm(
    await formStart(engine, person, trip ? await loadTrip(engine.db, trip) : null),
    format,
  );
  return promptView(
    format.replies.formIntro,
    [button(format.request.useForm, { do: "plan", trip }, { style, form })],
    format,
  );
}
